package checkrun.inventory;

import checkrun.input.Node;
import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.input.Source;
import checkrun.input.YamlReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code group_vars} and {@code host_vars} folders beside an inventory. */
final class VarsFolders {
    private static final List<String> ENDINGS = List.of("", ".yml", ".yaml", ".json");

    private final @Nullable Path groups;
    private final @Nullable Path hosts;
    private final Problems problems;
    private final Map<String, List<Node.Entry>> read = new HashMap<>();

    VarsFolders(Source inventory, Problems problems) {
        this.groups = beside(inventory, "group_vars");
        this.hosts = beside(inventory, "host_vars");
        this.problems = problems;
    }

    private static @Nullable Path beside(Source inventory, String name) {
        Path folder = inventory.path() == null ? null : inventory.path().resolveSibling(name);
        return folder != null && Files.isDirectory(folder) ? folder : null;
    }

    boolean exist() {
        return groups != null || hosts != null;
    }

    List<Node.Entry> ofGroup(String group) {
        return read.computeIfAbsent(group, name -> find(groups, name));
    }

    List<Node.Entry> ofHost(String host) {
        return find(hosts, host);
    }

    // As in Ansible, only the first ending that exists is read.
    private List<Node.Entry> find(@Nullable Path folder, String name) {
        if (folder == null || name.contains("/") || name.startsWith(".")) {
            return List.of();
        }
        return ENDINGS.stream()
                .map(ending -> folder.resolve(name + ending))
                .filter(Files::exists)
                .findFirst()
                .map(this::entries)
                .orElse(List.of());
    }

    private List<Node.Entry> entries(Path path) {
        if (!Files.isDirectory(path)) {
            return Source.read(path, problems).map(this::entries).orElse(List.of());
        }
        try (Stream<Path> files = Files.list(path)) {
            return files.filter(file -> file.getFileName().toString().matches("[^.]*[^.~]|[^.].*\\.(ya?ml|json)"))
                    .sorted()
                    .flatMap(file -> entries(file).stream())
                    .toList();
        } catch (IOException e) {
            problems.error(Position.of(path.toString()), "cannot read the folder: " + Source.reason(e));
            return List.of();
        }
    }

    private List<Node.Entry> entries(Source file) {
        if (file.text().startsWith("$ANSIBLE_VAULT;")) {
            problems.warning(
                    Position.of(file.name()), "it is encrypted with ansible-vault, so its variables are not read");
            return List.of();
        }
        boolean empty = file.text().lines().map(String::strip).allMatch(line -> line.matches("|#.*|---"));
        return empty
                ? List.of()
                : List.copyOf(YamlReader.variables(file, problems).values());
    }
}
