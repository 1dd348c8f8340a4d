package checkrun.preflight.job;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.input.Source;
import checkrun.inventory.Host;
import checkrun.inventory.Inventory;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Takes each setting from torchrun's flags, then {@code PET_*}, then Slurm's variables, then the plain names. */
public final class JobReader {
    private static final int MAX_MEMBERS = 100_000;
    private static final Pattern ENDPOINT = Pattern.compile("(?:\\w+://)?(?:\\[([^]]+)]|([^:]+))(?::(\\d+))?");

    private record Setting(String source, String value) {}

    private final LaunchLine line;
    private final Map<String, String> env;
    private final Problems problems;

    private JobReader(LaunchLine line, Map<String, String> env, Problems problems) {
        this.line = line;
        this.env = env;
        this.problems = problems;
    }

    public static Job read(List<String> command, Map<String, String> env, Problems problems) {
        return new JobReader(LaunchLine.of(command), EnvPrefix.of(command).applyTo(env), problems).job();
    }

    private Job job() {
        // With several tasks on a node, each has a wrapper, and they are the members.
        boolean byTask =
                torch("nnodes").isEmpty() && variable("SLURM_STEP_NUM_TASKS").isPresent();
        Setting size = torch("standalone")
                .filter(flag -> !flag.value().equals("0"))
                .map(flag -> new Setting(flag.source(), "1"))
                .or(() -> torch("nnodes"))
                .or(() -> variable(
                        "SLURM_STEP_NUM_TASKS",
                        "SLURM_STEP_NUM_NODES",
                        "SLURM_JOB_NUM_NODES",
                        "SLURM_NNODES",
                        "NNODES"))
                .orElse(new Setting("", "1"));
        String[] range = size.value().split(":", 2);
        int min = number(new Setting(size.source(), range[0]), 1, MAX_MEMBERS);
        int max = number(new Setting(size.source(), range[range.length - 1]), min, MAX_MEMBERS);
        int cards = torch("nproc-per-node")
                .filter(count -> count.value().matches("\\d+"))
                .map(count -> number(count, 1, MAX_MEMBERS))
                .orElse(0);
        String script = line.program().isEmpty()
                        || torch("module").isPresent()
                        || torch("no-python").isPresent()
                ? ""
                : line.program().get(0);
        if (max == 1) {
            String unread = line.hidesTorchrun()
                    ? "torchrun stands inside a shell line, whose flags checkrun does not read; put checkrun in that line"
                    : null;
            return new Job(1, 1, 0, "", 0, "", cards, line.python(), script, unread);
        }
        String backend = torch("rdzv-backend").map(Setting::value).orElse("static");
        Integer rank = !backend.equals("static")
                ? null
                : torch("node-rank")
                        .or(() -> variable(byTask ? "SLURM_PROCID" : "SLURM_NODEID", "NODE_RANK"))
                        .map(setting -> number(setting, 0, max - 1))
                        .orElse(line.torchrun() ? Integer.valueOf(0) : null);
        Optional<Setting> endpoint = torch("rdzv-endpoint");
        Matcher parts = ENDPOINT.matcher(endpoint.map(Setting::value).orElse(""));
        if (endpoint.isPresent() && !parts.matches()) {
            problems.error(
                    Position.of(endpoint.get().source()),
                    "expected HOST[:PORT], not '" + endpoint.get().value() + "'");
        }
        String master = parts.matches() ? requireNonNullElse(parts.group(1), parts.group(2)) : master();
        Optional<Setting> port = parts.matches()
                ? Optional.ofNullable(parts.group(3))
                        .map(digits -> new Setting(endpoint.orElseThrow().source(), digits))
                : torch("master-port").or(() -> variable("MASTER_PORT"));
        String id = Stream.of(torch("rdzv-id"), variable("SLURM_JOB_ID"), variable("CHECKRUN_PREFLIGHT_JOB"))
                .map(part -> part.map(Setting::value).orElse(""))
                .collect(joining("/"));
        String solitude = line.spreads()
                ? "the command starts the other nodes itself; to gate them too, put checkrun after it"
                : backend.matches("static|c10d")
                        ? null
                        : "the rendezvous backend " + backend + " names no node at which to meet";
        return new Job(
                min,
                max,
                rank,
                master,
                port.map(setting -> number(setting, 1, 65_535)).orElse(backend.equals("c10d") ? 29_400 : 29_500),
                id,
                cards,
                line.python(),
                script,
                solitude);
    }

    private String master() {
        return torch("master-addr")
                .map(Setting::value)
                .or(() -> variable("SLURM_STEP_NODELIST", "SLURM_JOB_NODELIST", "SLURM_NODELIST")
                        .flatMap(list ->
                                Inventory.read(new Source(list.source(), null, list.value() + ",", ""), problems)
                                        .hosts()
                                        .stream()
                                        .findFirst())
                        .map(Host::address))
                .or(() -> variable("MASTER_ADDR").map(Setting::value))
                .orElse("127.0.0.1")
                .replaceAll("^\\[|]$", "");
    }

    private Optional<Setting> torch(String flag) {
        return Optional.ofNullable(line.flags().get(flag))
                .filter(value -> !value.isEmpty())
                .map(value -> new Setting("--" + flag, value))
                .or(() -> variable("PET_" + flag.toUpperCase(Locale.ROOT).replace('-', '_')));
    }

    private Optional<Setting> variable(String... names) {
        return Stream.of(names)
                .map(name -> new Setting(name, env.getOrDefault(name, "").strip()))
                .filter(setting -> !setting.value().isEmpty())
                .findFirst();
    }

    private int number(Setting setting, int least, int most) {
        String text = setting.value().strip();
        if (text.matches("\\d{1,9}") && Integer.parseInt(text) >= least && Integer.parseInt(text) <= most) {
            return Integer.parseInt(text);
        }
        problems.error(
                Position.of(setting.source()),
                "expected a number from " + least + " to " + most + ", not '" + text + "'");
        return least;
    }
}
