package checkrun.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import checkrun.checks.Parsers;
import checkrun.checks.parser.Parser;
import checkrun.checks.parser.UnreadableException;
import checkrun.input.BadInputException;
import checkrun.input.Source;
import checkrun.record.Json;
import checkrun.shell.Completion;
import checkrun.text.NearName;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code checkrun parse}. */
@Command(
        name = "parse",
        description =
                "Print the facts that a parser reads from a tool's output, as JSON. Exits 1 if it cannot read the text.")
final class ParseCommand implements Callable<Integer> {
    @Parameters(
            index = "0",
            paramLabel = "PARSER",
            completionCandidates = Names.class,
            description = "One of: ${COMPLETION-CANDIDATES}.")
    private String name = "";

    @Parameters(index = "1", arity = "0..1", paramLabel = "FILE", description = "The tool's output (default: stdin).")
    private String file = "-";

    @Option(
            names = "--option",
            paramLabel = "NAME=VALUE",
            description = "An option of the parser, such as pattern=REGEX.")
    private Map<String, String> options = new LinkedHashMap<>();

    private final Console console;

    ParseCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws BadInputException {
        Parser parser;
        try {
            parser = Parsers.create(name, options);
        } catch (IllegalArgumentException e) {
            throw new BadInputException(
                    e.getMessage() + (Parsers.names().contains(name) ? "" : NearName.hint(name, Parsers.names())));
        }
        try {
            console.out().print(Json.pretty(parser.facts(text(), "")));
            return ExitCode.OK;
        } catch (UnreadableException e) {
            console.complain("checkrun: the text is not what parser '" + name + "' reads: " + e.getMessage());
            return ExitCode.FAILED;
        }
    }

    private String text() throws BadInputException {
        try (InputStream in = file.equals("-") ? console.in() : Files.newInputStream(Path.of(file))) {
            byte[] bytes = in.readNBytes(Completion.OUTPUT_LIMIT + 1);
            if (bytes.length > Completion.OUTPUT_LIMIT) {
                throw new BadInputException(file + ": over the limit of " + (Completion.OUTPUT_LIMIT >> 20)
                        + " MiB for a command's output");
            }
            return new String(bytes, UTF_8).replaceFirst("^\uFEFF", "");
        } catch (IOException e) {
            throw new BadInputException(file + ": cannot read the file: " + Source.reason(e));
        }
    }

    static final class Names implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Parsers.names().iterator();
        }
    }
}
