package checkrun.profiling.trace.collect;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import checkrun.profiling.file.Resource;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a machine can trace with, and the processes to trace.
 *
 * @param pySpy its version, or empty, as for bpftrace
 * @param onHost false inside a container with process ids of its own
 * @param roots the chosen processes that lie below no other
 */
public record Survey(
        boolean root,
        boolean onHost,
        String ptrace,
        String pySpy,
        String bpftrace,
        List<Integer> roots,
        List<Target> targets) {
    /** The kernel gives its first namespace this number. */
    private static final String HOSTS_NAMESPACE = "pid:[4026531836]";

    /** @param pids none for the processes on the cards */
    public static Survey of(Machine machine, List<Integer> pids) {
        String out = machine.run("set -- " + pids.stream().map(String::valueOf).collect(joining(" ")) + "\n"
                        + script("survey.sh"))
                .out();
        Map<String, List<String>> fields = Target.fields(out);
        Function<String, String> field =
                key -> fields.getOrDefault(key, List.of("")).get(0);
        List<Target> targets = Target.parse(out);
        Set<Integer> all = targets.stream().map(Target::pid).collect(toSet());
        return new Survey(
                field.apply("user").equals("0"),
                field.apply("namespace").equals(HOSTS_NAMESPACE),
                field.apply("ptrace"),
                field.apply("py-spy"),
                field.apply("bpftrace"),
                targets.stream()
                        .filter(target -> !all.contains(target.parent()))
                        .map(Target::pid)
                        .toList(),
                targets);
    }

    static String script(String name) {
        return Resource.text(Survey.class, "processes.sh") + Resource.text(Survey.class, name);
    }

    /** Why bpftrace cannot be used, and what to do. */
    public Optional<String> againstBpftrace() {
        if (bpftrace.isEmpty()) {
            return Optional.of("bpftrace is not installed; on Debian or Ubuntu: apt install bpftrace");
        }
        if (!root) {
            return Optional.of("bpftrace needs root; use sudo, or -b");
        }
        return onHost
                ? Optional.empty()
                : Optional.of(
                        "inside a container, process ids are not the kernel's, and a probe could pick the wrong process; trace from the host, or give the container --pid=host");
    }

    /** Before 0.20, bpftrace sets a uprobe's breakpoint in every process that has loaded the file. */
    public boolean uprobesSpread() {
        return bpftrace.matches(".* v?0\\.1?\\d\\..*");
    }

    /**
     * The processes that are ranks. Workers inherit their rank's variables, and under Slurm a launcher has a number of its own.
     * Where no variable tells, they are the chosen Python processes.
     */
    public static Set<Integer> leaders(List<Target> targets) {
        Map<Integer, Target> byPid =
                targets.stream().collect(toMap(Target::pid, target -> target, (first, later) -> first));
        Predicate<Target> python = target -> target.python().isPresent();
        Predicate<Target> launches =
                target -> target.command().matches(".*(\\btorchrun|torch\\.distributed\\.(run|launch))\\b.*");
        boolean ranked = targets.stream().anyMatch(python.and(target -> target.rank() >= 0));
        Predicate<Target> candidate = python.and(launches.negate()).and(target -> !ranked || target.rank() >= 0);
        return targets.stream()
                .filter(candidate)
                .filter(target -> Stream.iterate(
                                byPid.get(target.parent()), Objects::nonNull, above -> byPid.get(above.parent()))
                        .limit(64)
                        .noneMatch(candidate.and(above -> above.rank() == target.rank())))
                .map(Target::pid)
                .collect(toSet());
    }
}
