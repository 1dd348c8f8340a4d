package checkrun.cli;

import checkrun.author.Library;
import checkrun.input.BadInputException;
import checkrun.record.Json;
import checkrun.report.Listings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code checkrun list}. */
@Command(
        name = "list",
        description = "List the built-in playbooks, checks, or parsers with their facts.",
        sortOptions = false)
final class ListCommand implements Callable<Integer> {
    enum Kind {
        PLAYBOOKS,
        CHECKS,
        PARSERS
    }

    enum Layout {
        TABLE,
        JSON,
        MARKDOWN
    }

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "playbooks|checks|parsers",
            description = "Which (default: all, without the facts).")
    private @Nullable Kind kind;

    @Parameters(index = "1", arity = "0..1", paramLabel = "TEXT", description = "Only those whose name holds this.")
    private String part = "";

    @Option(
            names = {"-o", "--output"},
            paramLabel = "table|json|markdown",
            description = "What to print (default: table); markdown is for checks.")
    private Layout layout = Layout.TABLE;

    private final Console console;

    ListCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws BadInputException {
        if (layout == Layout.MARKDOWN && kind != Kind.CHECKS) {
            throw new BadInputException("-o markdown goes with 'checkrun list checks'");
        }
        Map<String, List<?>> found = new LinkedHashMap<>();
        found.put("playbooks", matching(Kind.PLAYBOOKS, Library::playbooks, Library.PlaybookEntry::file));
        found.put("checks", matching(Kind.CHECKS, Library::checks, check -> check.from() + " " + check.id()));
        found.put("lists", matching(Kind.CHECKS, Library::lists, Library.ListEntry::use));
        found.put("parsers", matching(Kind.PARSERS, Library::parsers, Library.ParserEntry::name));
        if (found.values().stream().allMatch(List::isEmpty)) {
            throw new BadInputException("no name holds '" + part + "'");
        }
        console.out()
                .print(
                        switch (layout) {
                            case JSON -> Json.pretty(found);
                            case MARKDOWN -> Listings.render("checks.md.ftl", found);
                            case TABLE ->
                                Listings.render("list.ftl", Map.of("found", found, "facts", kind == Kind.PARSERS));
                        });
        return ExitCode.OK;
    }

    private <T> List<T> matching(Kind wanted, Supplier<List<T>> all, Function<T, String> name) {
        return kind == null || kind == wanted
                ? all.get().stream()
                        .filter(entry -> name.apply(entry).contains(part))
                        .toList()
                : List.of();
    }
}
