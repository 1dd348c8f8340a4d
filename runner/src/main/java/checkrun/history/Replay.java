package checkrun.history;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import checkrun.culprit.Pairing;
import checkrun.engine.Headers;
import checkrun.engine.Past;
import checkrun.engine.Run;
import checkrun.expression.Spelling;
import checkrun.expression.Values;
import checkrun.input.Node;
import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.input.Source;
import checkrun.inventory.Host;
import checkrun.inventory.Inventory;
import checkrun.plan.Plan;
import checkrun.plan.Selection;
import checkrun.playbook.Check;
import checkrun.playbook.Playbook;
import checkrun.playbook.load.PlaybookLoader;
import checkrun.record.Policy;
import checkrun.record.Recipe;
import checkrun.record.RecordWriter;
import checkrun.record.RunHeader;
import checkrun.record.RunRecord;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Plans a recorded run again, and judges its evidence by that plan. */
public final class Replay {
    private static final Position AT = Position.of("the record");

    private final RunRecord record;
    private final Recipe recipe;
    private final Plan plan;
    private final Past past;

    /**
     * It may be run only if {@code problems} has no error.
     *
     * @param other the playbook to judge by; null for the one in the record
     */
    public Replay(RunRecord record, @Nullable Source other, Map<String, Node.Entry> extra, Problems problems)
            throws IOException {
        this.record = record;
        this.recipe = record.recipe().orElseThrow(() -> new IOException("it does not hold its playbook"));
        this.past = new Past(record, other == null && extra.isEmpty());
        RunHeader header = record.header();
        int errors = problems.errorCount();
        Playbook loaded = other != null
                ? PlaybookLoader.load(other, recipe.prologue(), problems)
                : PlaybookLoader.load(
                        Source.recorded(recipe.root(), recipe.files().getOrDefault(recipe.root(), "")),
                        recipe.prologue(),
                        recipe.files(),
                        problems);
        Playbook playbook = recipe.hostStagesOnly() ? loaded.forOneHost() : loaded;
        Selection selection = new Selection(
                playbook.checks()
                        .map(Check::id)
                        .filter(id -> !recipe.leftOut().contains(id))
                        .collect(toSet()),
                header.partial());
        List<Host> hosts = hosts(header);
        this.plan = Plan.make(
                new Plan.Inputs(
                        playbook,
                        problems.errorCount() == errors,
                        new Inventory(hosts),
                        hosts,
                        extra,
                        Map.of(),
                        selection),
                requireNonNullElse(header.replayOf(), header.id()),
                header.inventorySize(),
                header.hosts().stream()
                        .collect(toMap(
                                RunHeader.HostOutline::name,
                                host -> new Plan.Seat(
                                        host.index(),
                                        host.earlier() != null
                                                ? host.earlier().run()
                                                : requireNonNullElse(header.replayOf(), header.id())),
                                (a, b) -> a)),
                problems);
    }

    /** The record's hosts, with the variables that the inventory and the flags gave them. */
    public static List<Host> hosts(RunHeader header) {
        return header.hosts().stream()
                .map(host -> {
                    Map<String, Node.Entry> vars = new LinkedHashMap<>();
                    host.vars().forEach((name, value) -> {
                        String spelling = host.spellings().get(Spelling.nameFor(name));
                        if (host.given().contains(name)) {
                            vars.put(
                                    name,
                                    new Node.Entry(
                                            name,
                                            AT,
                                            spelling == null ? node(value) : new Node.Scalar(spelling, true, AT)));
                        }
                    });
                    if (host.slots() != null && !host.vars().containsKey("gpus_per_node")) {
                        vars.put("gpus_per_node", new Node.Entry("gpus_per_node", AT, node(host.slots())));
                    }
                    return new Host(
                            host.name(), host.address(), null, null, null, false, host.groups(), vars, false, AT);
                })
                .toList();
    }

    private static Node node(Object value) {
        if (value instanceof List<?> items) {
            return new Node.Sequence(items.stream().map(Replay::node).toList(), AT);
        }
        if (value instanceof Map<?, ?> map) {
            Map<String, Node.Entry> entries = new LinkedHashMap<>();
            map.forEach((key, inner) -> entries.put(key.toString(), new Node.Entry(key.toString(), AT, node(inner))));
            return new Node.Mapping(entries, AT);
        }
        return new Node.Scalar(Values.text(value), !(value instanceof String), AT);
    }

    public Plan plan() {
        return plan;
    }

    /** Writes a record of its own below {@code logDir}. */
    public RunRecord run(Policy policy, String version, Path logDir) throws IOException {

        Pairing pairing = Pairing.parse(
                record.header().pairing(), label -> record.header().labels());
        RunHeader header = Headers.of(plan, policy, pairing, version).replaying(record.header(), Plan.newId());
        Recipe now = Headers.recipe(plan, new Run.Member(recipe.otherCards(), null));
        try (RecordWriter writer = new RecordWriter(logDir, header, now)) {
            return writer.end(Run.replay(plan, policy, pairing, recipe.otherCards(), past, writer)
                            .execute()
                    && record.complete());
        }
    }
}
