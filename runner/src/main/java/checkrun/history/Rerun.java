package checkrun.history;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import checkrun.engine.Earlier;
import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.record.EvidenceFile;
import checkrun.record.Finding;
import checkrun.record.HostVerdict;
import checkrun.record.Inquiry;
import checkrun.record.Json;
import checkrun.record.Policy;
import checkrun.record.RecordWriter;
import checkrun.record.Result;
import checkrun.record.RunHeader;
import checkrun.record.RunRecord;
import checkrun.record.Verdict;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** Decides which hosts of an earlier run need no new test, and takes their part of its record over. */
public final class Rerun {
    private static final Position AT = Position.of("--rerun");

    /** They lie in a new temporary folder in each simulated run. */
    private static final Set<String> SIMULATION = Set.of("sysroot", "lock_dir");

    private final RunRecord before;
    private final Set<String> kept = new LinkedHashSet<>();
    private final Set<String> proven = new LinkedHashSet<>();
    private final Map<String, RunHeader.HostOutline> outlines;

    /**
     * @param now the header of a run of the whole inventory
     * @param asked those that {@code --limit} left; others that were not ready stay so
     */
    public Rerun(RunRecord before, RunHeader now, Set<String> asked, Problems problems) {
        this.before = before;
        this.outlines =
                before.header().hosts().stream().collect(toMap(RunHeader.HostOutline::name, host -> host, (a, b) -> a));
        refusal(now)
                .ifPresent(why -> problems.error(AT, "run " + before.header().id() + " " + why));
        Verdict verdict = Verdict.of(before);
        Set<String> ready = verdict.hosts().stream()
                .filter(HostVerdict::ready)
                .map(HostVerdict::name)
                .collect(toSet());
        Set<String> lapsed = verdict.counted().stream()
                .filter(result -> !holdsUnder(now.policy(), result))
                .map(Result::host)
                .collect(toSet());
        List<String> stale = new ArrayList<>();
        for (RunHeader.HostOutline host : now.hosts()) {
            RunHeader.HostOutline old = outlines.get(host.name());
            if (old != null
                    && ready.contains(host.name())
                    && (lapsed.contains(host.name()) || !settings(old).equals(settings(host)))) {
                stale.add(host.name());
            } else if (old != null && (ready.contains(host.name()) || !asked.contains(host.name()))) {
                kept.add(host.name());
            }
        }
        kept.stream().filter(ready::contains).forEach(proven::add);
        if (!stale.isEmpty()) {
            problems.warning(
                    AT,
                    stale.size() + " that were ready, such as " + stale.get(0)
                            + ", are tested again too: their address, variables or waivers, or --strict, have changed");
        }
    }

    private Optional<String> refusal(RunHeader now) {
        RunHeader then = before.header();
        Function<RunHeader, List<String>> hashes = header ->
                header.sources().stream().map(RunHeader.SourceFile::sha256).toList();
        if (then.replayOf() != null || then.excerpt()) {
            return Optional.of("is a replay or a part of a run; name the run itself");
        }
        if (!before.complete() || then.partial() || now.partial()) {
            return Optional.of(
                    now.partial()
                            ? "cannot be merged with one that leaves stages out"
                            : "was partial or cut short, so it proved no host");
        }
        if (!hashes.apply(then).equals(hashes.apply(now))) {
            return Optional.of("had another playbook, or another version of it; run every host");
        }
        if (now.hosts().stream().noneMatch(host -> outlines.containsKey(host.name()))) {
            return Optional.of("has none of this inventory's hosts; give -i as you did then");
        }
        if ((then.inventorySize() == 1) != (now.inventorySize() == 1)) {
            return Optional.of("and this one differ in whether there are tests between nodes; run every host");
        }
        return then.simulated() == now.simulated()
                ? Optional.empty()
                : Optional.of("and this one cannot mix simulated and real nodes");
    }

    private String settings(RunHeader.HostOutline host) {
        Map<String, Object> vars = new TreeMap<>(host.vars());
        vars.keySet().removeIf(name -> before.header().simulated() && SIMULATION.contains(name));
        return host.address() + Json.compact(vars);
    }

    private static boolean holdsUnder(Policy policy, Result result) {
        return result.findings().stream()
                .allMatch(finding -> policy.waivers().stream()
                                .anyMatch(waiver -> waiver.covers(result.host(), result.check(), finding))
                        || (!policy.strict() && finding.unwaived().severity() == Finding.Severity.WARN));
    }

    public Earlier earlier() {
        RunRecord part = before.only(kept);
        return new Earlier(kept, part.results(), proven, before.inquiry().trials());
    }

    private long elapsed(RunHeader now) {
        return Math.max(
                1,
                Duration.between(Instant.parse(before.header().started()), Instant.parse(now.started()))
                        .toSeconds());
    }

    public RunHeader merged(RunHeader now) {
        return now.rerunning(
                before.header().id(),
                now.hosts().stream()
                        .map(host -> {
                            RunHeader.HostOutline old = outlines.get(host.name());
                            if (old == null || !kept.contains(host.name())) {
                                return host;
                            }
                            RunHeader.Earlier origin = requireNonNullElse(
                                    old.earlier(),
                                    new RunHeader.Earlier(before.header().id(), 0));
                            return old.from(new RunHeader.Earlier(origin.run(), origin.ageS() + elapsed(now)));
                        })
                        .toList());
    }

    public void copyTo(RecordWriter record, RunHeader now) throws IOException {
        RunRecord part = before.only(kept);
        part.results().forEach(result -> record.add(result.with(false, result.ageS() + elapsed(now))));
        record.add(new Inquiry(
                part.inquiry().trials(),
                part.inquiry().rulings().stream()
                        .filter(ruling -> ruling.host() != null)
                        .toList()));
        EvidenceFile evidence = new EvidenceFile(before);
        evidence.entries().stream()
                .filter(entry -> entry.involves(kept))
                .forEach(entry -> record.add(evidence.read(entry)));
    }
}
