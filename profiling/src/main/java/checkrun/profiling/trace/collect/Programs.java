package checkrun.profiling.trace.collect;

import static java.util.stream.Collectors.joining;

import checkrun.profiling.file.ProfileException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes bpftrace's programs. Each prints a line for each event, and only for the chosen processes. */
final class Programs {
    private static final List<String> CALLS = List.of(
            "LaunchKernel",
            "LaunchKernelExC",
            "ModuleLaunchKernel",
            "ExtModuleLaunchKernel",
            "GraphLaunch",
            "Memcpy",
            "MemcpyAsync",
            "MemcpyWithStream",
            "MemsetAsync",
            "Malloc",
            "Free",
            "HostAlloc",
            "HostMalloc",
            "StreamSynchronize",
            "DeviceSynchronize",
            "EventSynchronize");
    private static final String SCHEDULER = """
            tracepoint:task:task_newtask /@chosen[pid] && !(args->clone_flags & 0x10000)/ { @chosen[(uint64) args->pid] = 1; }
            tracepoint:sched:sched_process_free { delete(@chosen[(uint64) args->pid]); }
            tracepoint:sched:sched_wakeup /@since[args->pid]/ { @woken[args->pid] = nsecs; }
            tracepoint:sched:sched_switch {
              if (@on && @chosen[pid] && !(args->prev_state & 0x30)) {
                if (@since[args->prev_pid]) { printf("missed %d\\n", args->prev_pid); }
                @since[args->prev_pid] = nsecs; @state[args->prev_pid] = args->prev_state; @owner[args->prev_pid] = pid;
              }
              $next = args->next_pid;
              if (@since[$next]) {
                printf("off %d %d %lu %lu %lu %d\\n", @owner[$next], $next, @since[$next], nsecs, @woken[$next], @state[$next]);
                delete(@since[$next]); delete(@woken[$next]); delete(@state[$next]); delete(@owner[$next]);
              }
            }
            """;
    private static final String CALL = """
            %3$s /pid == %1$d && @on/ { @start%2$d[tid] = nsecs; @detail%2$d[tid] = (int32) %6$s; }
            %4$s /pid == %1$d && @start%2$d[tid]/ {
              printf("%5$s %%d %%d %%lu %%lu %%d\\n", pid, tid, @start%2$d[tid], nsecs, @detail%2$d[tid]);
              delete(@start%2$d[tid]); delete(@detail%2$d[tid]);
            }
            """;

    private final Machine machine;
    private final int lifetime;

    /** @param lifetime in seconds, after which a program ends whatever has become of checkrun */
    Programs(Machine machine, int lifetime) {
        this.machine = machine;
        this.lifetime = lifetime;
    }

    /** It records nothing until the process that its argument names, capture.sh, renames itself. */
    private String whole(String begin, String probes) {
        return "BEGIN { " + begin + "printf(\"clock %lu %s\\n\", nsecs, strftime(\"%s%f\", nsecs)); }\n"
                + "tracepoint:task:task_rename /pid == $1/ { @on = 1; }\n" + probes + "interval:s:" + lifetime
                + " { exit(); }\n";
    }

    String scheduler(List<Target> targets) {
        return whole(
                targets.stream()
                        .map(target -> "@chosen[" + target.pid() + "] = 1; ")
                        .collect(joining()),
                SCHEDULER);
    }

    String collections(Target target) {
        String file = path(target, target.python().orElseThrow());
        if (!symbols("usdt", file, "*gc__start").isEmpty()) {
            return whole(
                    "",
                    CALL.formatted(
                            target.pid(),
                            0,
                            "usdt:" + file + ":python:gc__start",
                            "usdt:" + file + ":python:gc__done",
                            "gc",
                            "arg0"));
        }
        List<String> symbols = symbols("uprobe", file, "*ollect*");
        String symbol = Stream.of("gc_collect_main", "_PyGC_Collect", "collect")
                .flatMap(name ->
                        symbols.stream().filter(each -> each.matches(name + "(\\.(isra|constprop|lto_priv)\\.\\d+)*")))
                .findFirst()
                .orElseThrow(
                        () -> ProfileException.unusable(
                                target.python().orElseThrow()
                                        + " has neither USDT probes nor symbols for its collector; use a Python built with --with-dtrace, or one that is not stripped"));
        // The compiler may have rearranged the arguments of a function whose name it changed.
        String generation = symbol.equals("gc_collect_main") || symbol.equals("_PyGC_Collect") ? "arg1" : "-1";
        return whole(
                "",
                CALL.formatted(
                        target.pid(),
                        0,
                        "uprobe:" + file + ":" + symbol,
                        "uretprobe:" + file + ":" + symbol,
                        "gc",
                        generation));
    }

    String calls(Target target) {
        String file = path(target, target.runtime().orElseThrow());
        List<String> symbols = symbols("uprobe", file, "*").stream()
                .filter(name -> name.matches("(cuda|hip|musa).*") && CALLS.contains(name.replaceFirst("^[a-z]+", "")))
                .distinct()
                .toList();
        if (symbols.isEmpty()) {
            throw ProfileException.unusable(
                    target.runtime().orElseThrow() + " exports none of the usual runtime calls");
        }
        return whole(
                "",
                IntStream.range(0, symbols.size())
                        .mapToObj(i -> CALL.formatted(
                                target.pid(),
                                i,
                                "uprobe:" + file + ":" + symbols.get(i),
                                "uretprobe:" + file + ":" + symbols.get(i),
                                "call:" + symbols.get(i),
                                "0"))
                        .collect(joining()));
    }

    /** Through the process's own root, which may be a container's. */
    private static String path(Target target, String file) {
        if (!file.matches("[\\w./+@ -]+")) {
            throw ProfileException.unusable(
                    "bpftrace cannot name the file " + file + "; give it a path of plain letters");
        }
        return "\"/proc/" + target.pid() + "/root" + file + "\"";
    }

    private List<String> symbols(String kind, String file, String pattern) {
        return machine.run("bpftrace -l " + Machine.quoted(kind + ":" + file + ":" + pattern))
                .out()
                .lines()
                .map(line -> line.substring(line.lastIndexOf(':') + 1))
                .toList();
    }
}
