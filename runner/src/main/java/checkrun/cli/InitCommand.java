package checkrun.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import checkrun.author.Scaffold;
import checkrun.input.BadInputException;
import checkrun.input.Problems;
import checkrun.input.Resources;
import checkrun.input.Source;
import checkrun.input.Typed;
import checkrun.inventory.Inventory;
import checkrun.report.Listings;
import checkrun.text.Printable;
import checkrun.text.ShellWords;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code checkrun init}. */
@Command(
        name = "init",
        description =
                "Write an inventory and a site playbook. On a terminal it asks what the flags leave open. It never overwrites.",
        sortOptions = false)
final class InitCommand implements Callable<Integer> {
    @Parameters(arity = "0..1", paramLabel = "DIR", description = "Where to write them (default: here).")
    private Path folder = Path.of("");

    @Option(
            names = "--hosts",
            paramLabel = "HOSTS",
            description = "The nodes, such as gpu[01-08],10.0.0.9 (default: this machine).")
    private @Nullable String hosts;

    @Option(
            names = "--vendor",
            paramLabel = "musa|nvidia|amd|hygon|ascend",
            description = "Whose cards they have (default: musa).")
    private @Nullable String vendor;

    @Option(names = "--gpus-per-node", paramLabel = "N", description = "How many each has (default: 8).")
    private @Nullable String cards;

    @Option(names = "--iface", paramLabel = "NAME", description = "The training interface (default: bond0).")
    private @Nullable String iface;

    private final Console console;
    private final BufferedReader keyboard;

    InitCommand(Console console) {
        this.console = console;
        this.keyboard = new BufferedReader(new InputStreamReader(console.in(), UTF_8));
    }

    @Override
    public Integer call() throws BadInputException {
        try {
            Scaffold site = ask();
            Files.createDirectories(folder.toAbsolutePath());
            write(Scaffold.HOSTS, Listings.render("init-hosts.ftl", site));
            write(Scaffold.PLAYBOOK, Listings.render("init-site.ftl", site));
            write(Scaffold.SCHEMA, Resources.text("schemas/" + Scaffold.SCHEMA));
            String play = "checkrun play "
                    + ShellWords.word(folder.resolve(Scaffold.PLAYBOOK).toString()) + " -i ";
            console.complain("\nOn simulated nodes:  " + play + site.vendor().demo() + "\nOn yours:            " + play
                    + ShellWords.word(folder.resolve(Scaffold.HOSTS).toString()));
            return ExitCode.OK;
        } catch (IOException e) {
            throw new BadInputException("cannot write in " + folder.toAbsolutePath() + ": " + Source.reason(e));
        }
    }

    private Scaffold ask() throws IOException, BadInputException {
        List<String> vendors =
                Stream.of(Scaffold.Vendor.values()).map(Scaffold.Vendor::label).toList();
        String nodes = answer(
                Scaffold.HOSTS,
                "--hosts",
                hosts,
                "Nodes, such as gpu[01-08],10.0.0.9",
                "this machine",
                text -> text.equals("this machine") || areHosts(entries(text)));
        String maker = answer(
                Scaffold.PLAYBOOK,
                "--vendor",
                vendor,
                "Cards: " + String.join(", ", vendors),
                "musa",
                text -> vendors.contains(text.toLowerCase(Locale.ROOT)));
        String count = answer(
                Scaffold.PLAYBOOK,
                "--gpus-per-node",
                cards,
                "Cards in each node",
                "8",
                text -> text.matches("[1-9]\\d{0,2}"));
        String name = answer(
                Scaffold.PLAYBOOK,
                "--iface",
                iface,
                "Training interface",
                "bond0",
                text -> text.matches("[\\w.-]{1,15}"));
        return new Scaffold(
                nodes.equals("this machine") ? List.of() : entries(nodes),
                Scaffold.Vendor.valueOf(maker.toUpperCase(Locale.ROOT)),
                Integer.parseInt(count),
                name);
    }

    private static List<String> entries(String text) {
        return Stream.of(text.split("[,\\s]+(?![^\\[]*])", -1))
                .filter(entry -> !entry.isEmpty())
                .toList();
    }

    private static boolean areHosts(List<String> entries) {
        Problems problems = new Problems();
        Inventory.read(new Source(Scaffold.HOSTS, null, String.join("\n", entries), ""), problems);
        return problems.errorCount() == 0;
    }

    /** Asks again after an answer that does not fit, and not at all for a file that stays as it is. */
    private String answer(
            String file, String flag, @Nullable String given, String question, String fallback, Predicate<String> fits)
            throws IOException, BadInputException {
        if (given != null) {
            return Optional.of(Typed.ascii(given).strip())
                    .filter(fits)
                    .orElseThrow(() -> new BadInputException(flag + ": '" + given + "' does not fit. " + question));
        }
        while (console.inIsTerminal() && !Files.exists(folder.resolve(file), LinkOption.NOFOLLOW_LINKS)) {
            console.err().print(question + " [" + fallback + "]: ");
            console.err().flush();
            String typed =
                    Typed.ascii(requireNonNullElse(keyboard.readLine(), "")).strip();
            if (typed.isEmpty() || fits.test(typed)) {
                return typed.isEmpty() ? fallback : typed;
            }
            console.complain("That does not fit.");
        }
        return fallback;
    }

    private void write(String name, String text) throws IOException {
        try {
            Files.writeString(folder.resolve(name), text, StandardOpenOption.CREATE_NEW);
            console.out().println(Printable.line("wrote " + folder.resolve(name)));
        } catch (FileAlreadyExistsException e) {
            console.out().println(Printable.line("kept " + folder.resolve(name) + ", which exists"));
        }
    }
}
