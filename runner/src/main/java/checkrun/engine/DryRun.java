package checkrun.engine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import checkrun.culprit.Pairing;
import checkrun.expression.EvaluationException;
import checkrun.expression.Expression;
import checkrun.expression.Scope;
import checkrun.plan.Plan;
import checkrun.plan.PlannedHost;
import checkrun.playbook.Action;
import checkrun.playbook.Check;
import checkrun.playbook.Stage;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The commands that a run would send. It has no transport; what only a host can tell is a placeholder. */
public final class DryRun {
    private static final String WORKDIR = "<workdir>";

    /** @param remarks conditions that only a host can settle, and the command's role */
    public record Planned(
            String host,
            String stage,
            String check,
            @Nullable String peer,
            String command,
            List<String> remarks) {}

    private final Plan plan;
    private final List<Planned> commands = new ArrayList<>();

    /** Host and check. */
    private final Set<List<String>> inapplicable = new HashSet<>();

    private DryRun(Plan plan) {
        this.plan = plan;
    }

    /** Retests depend on results, and are not shown. */
    public static List<Planned> commands(Plan plan, Pairing pairing, Set<String> leftOut) {
        DryRun run = new DryRun(plan);
        Map<String, PlannedHost> hosts = new LinkedHashMap<>();
        plan.hosts().stream()
                .filter(host -> !leftOut.contains(host.name()))
                .forEach(host -> hosts.put(host.name(), host));
        for (Stage stage : plan.playbook().stages()) {
            run.teams(stage, pairing, hosts).stream()
                    .map(team -> team.stream()
                            .map(name -> requireNonNull(hosts.get(name)))
                            .toList())
                    .forEach(members -> stage.checks().stream()
                            .filter(plan.selection()::includes)
                            .forEach(check -> run.add(stage, check, members)));
        }
        return run.commands;
    }

    private List<List<String>> teams(Stage stage, Pairing pairing, Map<String, PlannedHost> hosts) {
        List<String> names = List.copyOf(hosts.keySet());
        if (!stage.teams() || names.size() < 2) {
            return stage.teams() ? List.of() : names.stream().map(List::of).toList();
        }
        if (stage.scope() == Stage.Reach.GROUPS) {
            return pairing.groups(
                    names,
                    TeamStage.size(
                            stage, CheckScope.outer(plan, subject(plan.hosts().get(0)), null)),
                    host -> "");
        }
        List<List<String>> pairs =
                pairing.rounds(names, host -> "").stream().flatMap(List::stream).collect(toCollection(ArrayList::new));
        Set<String> paired = pairs.stream().flatMap(List::stream).collect(toSet());
        names.stream()
                .filter(host -> !paired.contains(host))
                .forEach(odd -> pairs.add(List.of(odd, names.get(odd.equals(names.get(0)) ? 1 : 0))));
        return pairs;
    }

    private void add(Stage stage, Check check, List<PlannedHost> members) {
        List<Planned> own = new ArrayList<>();
        for (int i = 0; i < members.size(); i++) {
            if (members.size() == 1
                    || check.side() == Check.Side.BOTH
                    || i == (check.side() == Check.Side.FIRST ? 0 : 1)) {
                own.addAll(preview(stage, check, members.get(i), members, List.of()));
            }
        }
        if (check.isLoad() && !own.isEmpty()) {
            for (PlannedHost member : members) {
                List<String> why = List.of("under the node's lock, before " + check.id());
                plan.playbook()
                        .beforeLoad()
                        .forEach(guard -> commands.addAll(preview(stage, guard, member, List.of(member), why)));
            }
        }
        commands.addAll(own);
    }

    private List<Planned> preview(
            Stage stage, Check check, PlannedHost host, List<PlannedHost> team, List<String> role) {
        PlannedHost peer = team.stream()
                .filter(other -> !other.name().equals(host.name()))
                .findFirst()
                .orElse(null);
        Scope outer = CheckScope.outer(plan, subject(host), peer == null ? null : subject(peer))
                .withLazy(
                        "group",
                        () -> team.stream()
                                .map(member -> subject(member).describe())
                                .toList())
                .preview();
        CheckScope scopes = new CheckScope(check, subject(host), outer);
        List<String> common = new ArrayList<>(role);
        Action action = check.action();
        if (!mayHold(stage.when(), outer, common)
                || !check.guards().stream().allMatch(guard -> mayHold(guard, scopes.before(), common))
                || check.needs().stream().anyMatch(need -> inapplicable.contains(List.of(host.name(), need.name())))
                || (check.loop() == null && !mayHold(check.when(), scopes.before(), new ArrayList<>()))) {
            inapplicable.add(List.of(host.name(), check.id()));
            return List.of();
        }
        if (action == null) {
            return List.of();
        }
        List<Planned> planned = new ArrayList<>();
        for (Object item : items(check, scopes.before(), common)) {
            Scope scope = scopes.withItem(item).before();
            List<String> remarks = new ArrayList<>(common);
            if (mayHold(check.when(), scope, remarks)) {
                lines(action, scope)
                        .forEach(line -> planned.add(new Planned(
                                host.name(),
                                stage.id(),
                                check.id(),
                                peer == null ? null : peer.name(),
                                plan.secrets().mask(line.getKey()),
                                Stream.concat(remarks.stream(), Stream.of(line.getValue()))
                                        .filter(remark -> !remark.isEmpty())
                                        .toList())));
            }
        }
        return planned;
    }

    /** Each command with its role. */
    private static List<Map.Entry<String, String>> lines(Action action, Scope scope) {
        List<Map.Entry<String, String>> lines = new ArrayList<>();
        for (Action.Command source : action.sources()) {
            String text;
            try {
                text = Invocation.of(action, source, scope).repeat(WORKDIR);
            } catch (EvaluationException | IllegalArgumentException e) {
                text = source.line().text(scope);
            }
            lines.add(Map.entry(
                    text,
                    !lines.isEmpty()
                            ? "if that gives no answer"
                            : action.background() != null ? "in the background" : ""));
        }
        if (action.undo() != null) {
            lines.add(Map.entry(action.undo().text(scope), "undo, when the run ends"));
        }
        return lines;
    }

    private static List<?> items(Check check, Scope scope, List<String> remarks) {
        try {
            return check.loop() == null ? List.of("") : check.loop().items().list(scope);
        } catch (EvaluationException e) {
            remarks.add("for each item");
            return List.of("<item>");
        }
    }

    private static boolean mayHold(@Nullable Expression condition, Scope scope, List<String> remarks) {
        try {
            return condition == null || condition.holds(scope);
        } catch (EvaluationException e) {
            remarks.add("if " + requireNonNull(condition).source());
            return true;
        }
    }

    // Without `facts`, even has(host.facts.x) is left open and not taken for false.
    private static Subject subject(PlannedHost host) {
        return new Subject(host, null, Map.of(), Map.of(), WORKDIR);
    }
}
