package checkrun.cli;

import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.input.Source;
import checkrun.inventory.Host;
import checkrun.inventory.Inventory;
import checkrun.inventory.Limit;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say which hosts are meant. */
final class InventoryOptions {
    @Option(
            names = {"-i", "--inventory"},
            paramLabel = "INVENTORY",
            description =
                    "A host list, Ansible inventory or CSV file; a,b,gpu[01-08]; or - for stdin (default: this machine).")
    private @Nullable String inventory;

    @Option(
            names = {"-l", "--limit"},
            paramLabel = "PATTERN",
            description = "Only these hosts: names, groups, ranges, globs, !exclusions and @FILE, with commas between.")
    private @Nullable String limit;

    /** For a flag that stands for -i. */
    void use(String other, Problems problems) {
        if (inventory != null) {
            problems.error(Position.of("-f"), "give either -f or -i, not both");
        }
        inventory = other;
    }

    Inventory read(Console console, Problems problems) {
        if (inventory == null) {
            return Inventory.ofThisMachine();
        }
        Optional<Source> source;
        if (inventory.equals("-")) {
            source = Source.read("stdin", null, console.in(), problems);
        } else if (inventory.matches("[^/]*[,，\\[][^/]*") && !Files.exists(Path.of(inventory))) {
            source = Optional.of(new Source("--inventory", null, inventory + ",", ""));
        } else {
            source = Source.find(inventory, "inventories", problems);
        }
        return source.map(found -> Inventory.read(found, problems)).orElse(new Inventory(List.of()));
    }

    List<Host> limited(Inventory all, Problems problems) {
        return limit == null ? all.hosts() : Limit.apply(limit, all.hosts(), problems);
    }

    Stream<Path> file() {
        return Stream.ofNullable(inventory).map(Path::of);
    }
}
