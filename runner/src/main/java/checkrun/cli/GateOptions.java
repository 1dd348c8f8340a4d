package checkrun.cli;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.inventory.Host;
import checkrun.plan.Plan;
import checkrun.playbook.Check;
import checkrun.record.Policy;
import checkrun.record.Waiver;
import checkrun.waiver.WaiverFile;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say what a run must show to pass. */
final class GateOptions {
    @Option(names = "--min-ready", paramLabel = "N|P%", description = "Pass if this many hosts are ready.")
    private @Nullable String minReady;

    @Option(names = "--strict", negatable = true, description = "Make warnings fail.")
    private @Nullable Boolean strict;

    @Option(
            names = "--ignore-in-use",
            negatable = true,
            description = "Leave out of the count the hosts whose cards a job holds.")
    private @Nullable Boolean ignoreInUse;

    @Option(
            names = "--waivers",
            paramLabel = "FILE",
            description = "Accept the known faults of this file, until they expire.")
    private List<Path> waivers = new ArrayList<>();

    Stream<Path> files() {
        return waivers.stream();
    }

    /** @param inherited applies where no flag says otherwise */
    Policy policy(Policy inherited, Plan plan, List<Host> inventory, Problems problems) {
        Position at = Position.of("--min-ready");
        if (minReady != null && !Policy.isMinReady(minReady)) {
            problems.error(at, "expected a number of hosts above zero or a share such as 95%, not '" + minReady + "'");
        } else if (minReady != null && plan.selection().partial()) {
            problems.error(at, "no host is called ready when flags leave stages out");
        }
        LocalDate today = LocalDate.now(ZoneId.systemDefault());
        WaiverFile reader = new WaiverFile(
                inventory, plan.playbook().checks().map(Check::id).collect(toSet()), today, problems);
        inherited.waivers().stream()
                .filter(waiver -> waivers.isEmpty() && !waiver.holdsOn(today))
                .forEach(waiver -> problems.warning(
                        Position.of("the record"),
                        "the waiver of " + waiver.check() + " expired on " + waiver.expires()
                                + ", and no longer applies"));
        List<Waiver> accepted = waivers.isEmpty()
                ? inherited.waivers().stream()
                        .filter(waiver -> waiver.holdsOn(today))
                        .toList()
                : waivers.stream().flatMap(file -> reader.read(file).stream()).toList();
        return new Policy(
                requireNonNullElse(strict, inherited.strict()),
                minReady != null ? minReady : inherited.minReady(),
                requireNonNullElse(ignoreInUse, inherited.ignoreInUse()),
                accepted);
    }
}
