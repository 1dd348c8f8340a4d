package checkrun.preflight.job;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a command says of its job.
 *
 * @param flags torchrun's own, by their names with dashes; one without a value has "1"
 * @param python the word that names the interpreter, or torchrun itself; empty if there is none
 * @param program the script or module that is trained, with its arguments
 * @param spreads whether the command itself starts the other nodes, so that no wrapper runs there
 * @param hidesTorchrun whether a word is a shell line that names it
 */
record LaunchLine(
        boolean torchrun,
        Map<String, String> flags,
        String python,
        List<String> program,
        boolean spreads,
        boolean hidesTorchrun) {
    private static final Set<String> SWITCHES =
            Set.of("standalone", "module", "no-python", "run-path", "use-env", "virtual-local-rank", "help");
    private static final Set<String> WITH_VALUE = Set.of(
            "nnodes",
            "nproc-per-node",
            "node-rank",
            "master-addr",
            "master-port",
            "rdzv-backend",
            "rdzv-endpoint",
            "rdzv-id",
            "rdzv-conf",
            "max-restarts",
            "monitor-interval",
            "start-method",
            "role",
            "log-dir",
            "redirects",
            "tee",
            "local-ranks-filter",
            "local-addr",
            "logs-specs",
            "event-log-handler",
            "numa-binding");

    static LaunchLine of(List<String> command) {
        String python = "";
        for (int i = 0; i < command.size(); i++) {
            String name = command.get(i).matches("(?s).*torchrun\\s.*")
                    ? ""
                    : command.get(i).replaceFirst("(?s).*/", "");
            if (name.matches("srun|mpirun|mpiexec|pdsh")) {
                return new LaunchLine(false, Map.of(), "", List.of(), true, false);
            }
            if (python.isEmpty() && name.matches("torchrun|python[\\d.]*")) {
                python = command.get(i);
            }
            if (name.matches("torchrun|(-m)?torch\\.distributed\\.(run|launch)")) {
                return afterTorchrun(python, command.subList(i + 1, command.size()));
            }
            if (name.endsWith(".py")) {
                return new LaunchLine(false, Map.of(), python, command.subList(i, command.size()), false, false);
            }
        }
        return new LaunchLine(
                false,
                Map.of(),
                python,
                List.of(),
                false,
                command.stream().anyMatch(word -> word.matches("(?s).*\\b(torchrun|torch\\.distributed\\.run)\\s.*")));
    }

    private static LaunchLine afterTorchrun(String python, List<String> words) {
        Map<String, String> flags = new HashMap<>();
        int at = 0;
        while (at < words.size() && words.get(at).startsWith("-")) {
            String[] parts = words.get(at++).split("=", 2);
            if (parts[0].equals("--")) {
                break;
            }
            String name = fullName(parts[0]);
            // A flag of a later torchrun is taken to have a value, unless what follows looks like none.
            boolean takesNext = parts.length == 1
                    && at < words.size()
                    && (WITH_VALUE.contains(name)
                            || (name.isEmpty() && !words.get(at).matches("(?s)-.*|.*\\.py")));
            flags.put(name, takesNext ? words.get(at++) : parts.length == 2 ? parts[1] : "1");
        }
        return new LaunchLine(true, flags, python, words.subList(at, words.size()), false, false);
    }

    /** argparse takes any unique prefix. Empty for a flag that we do not know. */
    private static String fullName(String flag) {
        if (!flag.startsWith("--")) {
            return Map.of("-m", "module", "-r", "redirects", "-t", "tee").getOrDefault(flag, "");
        }
        String given = flag.substring(2).replace('_', '-');
        List<String> fitting = Stream.concat(SWITCHES.stream(), WITH_VALUE.stream())
                .filter(name -> name.startsWith(given))
                .toList();
        return fitting.contains(given) ? given : fitting.size() == 1 ? fitting.get(0) : "";
    }
}
