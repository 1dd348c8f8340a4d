package checkrun.cli;

import checkrun.input.BadInputException;
import checkrun.input.Node;
import checkrun.input.Problems;
import checkrun.inventory.Host;
import checkrun.record.Json;
import checkrun.report.HostListing;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code checkrun inventory}. */
@Command(name = "inventory", description = "Show the hosts as they were read. Nothing is dialled.", sortOptions = false)
final class InventoryCommand implements Callable<Integer> {
    private static final Pattern SECRET =
            Pattern.compile("(?i).*(pass(word|wd|phrase)?|pwd|secret|token|(api|access)_?key|密码|口令)([_.-].*|\\d*)");

    @Mixin
    private InventoryOptions hosts = new InventoryOptions();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "table|json",
            description = "What to print (default: table).")
    private Output output = Output.TABLE;

    private final Console console;

    InventoryCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws BadInputException {
        Problems problems = new Problems();
        List<HostListing.Entry> entries = hosts.limited(hosts.read(console, problems), problems).stream()
                .map(InventoryCommand::entry)
                .toList();
        console.settle(problems);
        HostListing listing = new HostListing(entries);
        console.out().print(output == Output.JSON ? Json.pretty(listing) : listing.render());
        return ExitCode.OK;
    }

    private static HostListing.Entry entry(Host host) {
        Map<String, Object> vars = new TreeMap<>();
        host.vars().values().stream()
                .filter(variable -> variable.equals(host.vars().get(variable.key())))
                .forEach(variable -> vars.put(variable.key(), hiding(variable.key(), shown(variable.value()))));
        return new HostListing.Entry(host.name(), host.address(), host.port(), host.user(), host.groups(), vars);
    }

    private static Object hiding(String name, Object value) {
        if (SECRET.matcher(name).matches()) {
            return "(hidden)";
        }
        if (value instanceof Map<?, ?> map) {
            Map<Object, Object> inner = new LinkedHashMap<>();
            map.forEach((key, item) -> inner.put(key, hiding(key.toString(), item)));
            return inner;
        }
        return value instanceof List<?> items
                ? items.stream().map(item -> hiding(name, item)).toList()
                : value;
    }

    private static Object shown(Node value) {
        return value instanceof Node.Scalar scalar && scalar.losesDigits() ? scalar.text() : value.data();
    }
}
