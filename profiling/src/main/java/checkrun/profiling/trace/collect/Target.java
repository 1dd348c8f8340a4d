package checkrun.profiling.trace.collect;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import checkrun.profiling.file.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A process to trace.
 *
 * @param innerPid its id in its own container
 * @param rank -1 if its environment does not say
 * @param maps the files that it has loaded and that a probe may want
 */
public record Target(
        int pid, int parent, int innerPid, String command, int rank, int cores, boolean stopped, List<String> maps) {
    /** From the blocks that processes.sh prints. Threads and the dead are left out. */
    public static List<Target> parse(String text) {
        List<Target> targets = new ArrayList<>();
        for (String block : text.split("(?m)^(?=process \\d+$)", -1)) {
            Map<String, List<String>> fields = fields(block);
            Function<String, String> field =
                    key -> fields.getOrDefault(key, List.of("")).get(0);
            if (!block.startsWith("process " + field.apply("Tgid") + "\n")
                    || field.apply("State").startsWith("Z")
                    || field.apply("PPid").isEmpty()) {
                continue;
            }
            int pid = Integer.parseInt(field.apply("Tgid"));
            int rank = Stream.of("RANK", "OMPI_COMM_WORLD_RANK", "SLURM_PROCID")
                    .map(field)
                    .filter(value -> value.matches("\\d{1,7}"))
                    .findFirst()
                    .map(Integer::valueOf)
                    .orElse(-1);
            targets.add(new Target(
                    pid,
                    Integer.parseInt(field.apply("PPid")),
                    (int) new Tree(field.apply("NSpid").replaceFirst(".*\\s", "")).whole(pid),
                    field.apply("command"),
                    rank,
                    cores(field.apply("Cpus_allowed_list")),
                    field.apply("State").matches("[Tt].*"),
                    fields.getOrDefault("maps", List.of())));
        }
        return targets;
    }

    static Map<String, List<String>> fields(String text) {
        return text.lines()
                .filter(line -> line.contains(":"))
                .collect(groupingBy(
                        line -> line.substring(0, line.indexOf(':')),
                        mapping(line -> line.substring(line.indexOf(':') + 1).strip(), toList())));
    }

    private static int cores(String list) {
        return Pattern.compile("(\\d+)(?:-(\\d+))?")
                .matcher(list)
                .results()
                .mapToInt(range -> range.group(2) == null
                        ? 1
                        : Integer.parseInt(range.group(2)) - Integer.parseInt(range.group(1)) + 1)
                .sum();
    }

    private Optional<String> mapped(String name) {
        return maps.stream()
                .filter(file -> file.matches(".*/" + name + "[^/]*"))
                .findFirst();
    }

    /** The file that holds the interpreter. */
    Optional<String> python() {
        return mapped("libpython3\\.\\d").or(() -> mapped("python"));
    }

    Optional<String> runtime() {
        return mapped("lib(cudart|amdhip64|galaxyhip|musart)");
    }

    boolean hasTracer() {
        return mapped("libcheckrun_").isPresent();
    }
}
