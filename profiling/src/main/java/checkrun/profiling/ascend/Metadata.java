package checkrun.profiling.ascend;

import checkrun.profiling.capture.Group;
import checkrun.profiling.capture.Rank;
import checkrun.profiling.file.Tree;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** What the training framework recorded: the keys of profiler_metadata.json, which META_DATA repeats. */
public record Metadata(Map<String, Tree> values) {
    public static final String FILE = "profiler_metadata.json";

    public static Metadata ofFile(Rank rank) {
        Path file = rank.path().resolve(FILE);
        return new Metadata(Files.isRegularFile(file) ? Tree.read(file).fields() : Map.of());
    }

    /** The other's keys fill in those that this lacks. */
    public Metadata or(Metadata other) {
        Map<String, Tree> both = new HashMap<>(other.values);
        both.putAll(values);
        return new Metadata(both);
    }

    public Tree get(String key) {
        return values.getOrDefault(key, Tree.NONE);
    }

    public Map<String, Tree> arguments() {
        Map<String, Tree> arguments = get("distributed_args").fields();
        arguments.remove("rank");
        return arguments;
    }

    /** By hash. */
    public Map<String, Group> groups() {
        Map<String, Group> groups = new LinkedHashMap<>();
        get("parallel_group_info")
                .fields()
                .forEach((id, group) -> groups.put(
                        Names.hash(id),
                        new Group(
                                id,
                                group.get("group_name").text(),
                                group.get("global_ranks").ranks())));
        return groups;
    }
}
