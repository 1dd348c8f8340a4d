package checkrun.playbook.load;

import static java.util.Objects.requireNonNull;

import checkrun.expression.Computed;
import checkrun.input.Fields;
import checkrun.input.Node;
import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.input.Source;
import checkrun.playbook.Check;
import checkrun.playbook.Comparison;
import checkrun.playbook.Parameter;
import checkrun.playbook.Playbook;
import checkrun.playbook.Reference;
import checkrun.playbook.Stage;
import checkrun.playbook.ValueType;
import checkrun.playbook.Variable;
import checkrun.text.NearName;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads playbooks and what they import into one. A later file's variables win over an earlier one's. */
public final class PlaybookLoader {
    private static final Set<String> KEYS =
            Set.of("name", "description", "import", "vars", "params", "path", "library_path", "before_load", "stages");
    private static final Set<String> STAGE_KEYS =
            Set.of("id", "name", "scope", "when", "warn_only", "always", "size", "checks");

    private static final int MAX_IMPORT_DEPTH = 20;

    private final Problems problems;
    private final Sources sources;
    private final CheckReader checks;
    private final Compiler compiler;
    private final Deque<String> importing = new ArrayDeque<>();
    private final Map<String, Position> stageIds = new HashMap<>();
    private final Map<String, Variable> vars = new LinkedHashMap<>();
    private final Map<String, Parameter> params = new LinkedHashMap<>();
    private final List<Computed> path = new ArrayList<>();
    private final List<Computed> libraryPath = new ArrayList<>();
    private final List<Stage> stages = new ArrayList<>();
    private @Nullable List<Check> beforeLoad;

    private PlaybookLoader(Map<String, String> recorded, Problems problems) {
        this.problems = problems;
        this.sources = new Sources(recorded, problems);
        this.checks = new CheckReader(sources, problems);
        this.compiler = new Compiler(problems);
    }

    /**
     * Returns as much as could be read; it may be run only if {@code problems} has no error.
     *
     * @param prologue built-in playbooks whose stages go first, such as the one that enters a container
     */
    public static Playbook load(Source source, List<String> prologue, Problems problems) {
        return load(source, prologue, Map.of(), problems);
    }

    /** @param recorded the files of a run's record by identity, which are read in place of today's */
    public static Playbook load(Source source, List<String> prologue, Map<String, String> recorded, Problems problems) {
        PlaybookLoader loader = new PlaybookLoader(recorded, problems);
        prologue.forEach(loader::readBuiltIn);
        int stagesBefore = loader.stages.size();
        int errorsBefore = problems.errorCount();
        String name = loader.sources.open(source).flatMap(loader::read).orElse(source.name());
        if (loader.stages.size() == stagesBefore && problems.errorCount() == errorsBefore) {
            problems.error(Position.of(source.name()), "the playbook has no checks");
        }
        return loader.finish(name, new Playbook.Origin(source.identity(), prologue, false));
    }

    /** A built-in check file on its own, to be described and not run: it may need a stage or checks that it lacks here. */
    public static List<Check> checksOf(String use) {
        Position at = Position.of(use);
        Node asked = new Node.Mapping(Map.of("use", new Node.Entry("use", at, new Node.Scalar(use, false, at))), at);
        return new PlaybookLoader(Map.of(), new Problems())
                .checks.read(asked, new Source(use, null, "", ""), Stage.Reach.PAIRS);
    }

    private Playbook finish(String name, Playbook.Origin origin) {
        boolean loads =
                stages.stream().flatMap(stage -> stage.checks().stream()).anyMatch(Check::isLoad);
        if (loads && beforeLoad == null) {
            readBuiltIn("parts/before-load");
        }
        verifyIdsAndNeeds();
        return new Playbook(
                name,
                vars,
                params,
                path,
                libraryPath,
                loads ? requireNonNull(beforeLoad) : List.of(),
                stages,
                compiler.references(),
                sources.all(),
                origin);
    }

    private void readBuiltIn(String name) {
        sources.builtIn("playbooks", name).flatMap(sources::open).ifPresent(this::read);
    }

    /** Returns the playbook's name. */
    private Optional<String> read(Sources.Document document) {
        Source source = document.source();
        Fields fields = Fields.of(document.root(), "a playbook", KEYS, problems);
        importing.push(source.identity());
        fields.scalars("import").forEach(name -> readImport(name, source));
        for (Node node : fields.list("stages")) {
            if (node instanceof Node.Mapping mapping && mapping.get("import") != null) {
                Fields.of(node, "an import", Set.of("import"), problems)
                        .scalar("import")
                        .ifPresent(name -> readImport(name, source));
            } else {
                readStage(node, source);
            }
        }
        importing.pop();
        params.putAll(Parameters.read(fields, problems));
        fields.entries("vars")
                .forEach(
                        entry -> vars.put(compiler.newName(entry.key(), entry.at()), compiler.variable(entry.value())));
        fields.scalars("path").forEach(folder -> path.add(compiler.template(folder)));
        fields.scalars("library_path").forEach(folder -> libraryPath.add(compiler.template(folder)));
        if (fields.has("before_load")) {
            beforeLoad = readChecks(fields, "before_load", source, Stage.Reach.HOST);
            beforeLoad.stream()
                    .filter(check -> check.isLoad() || check.loop() != null)
                    .forEach(check ->
                            problems.error(check.at(), "a check under 'before_load' cannot have 'load' or 'loop'"));
        }
        return fields.text("name");
    }

    private void readImport(Node.Scalar name, Source from) {
        sources.resolve(name, from, "playbooks").ifPresent(document -> {
            if (importing.contains(document.source().identity())) {
                problems.error(name.at(), "'" + name.text() + "' is already being imported: the imports form a circle");
            } else if (importing.size() > MAX_IMPORT_DEPTH) {
                problems.error(name.at(), "the imports are nested over the limit of " + MAX_IMPORT_DEPTH + " levels");
            } else {
                read(document);
            }
        });
    }

    private void readStage(Node node, Source source) {
        Fields fields = Fields.of(node, "a stage", STAGE_KEYS, problems);
        if (!(node instanceof Node.Mapping)) {
            return;
        }
        String id = Ids.read(fields, "a stage", "", problems);
        Position earlier = id.isEmpty() ? null : stageIds.putIfAbsent(id, fields.at());
        if (earlier != null) {
            problems.error(fields.at("id"), "there is already a stage '" + id + "' at " + earlier);
        }
        if (fields.list("checks").isEmpty()) {
            problems.error(fields.at("checks"), "stage '" + id + "' has no checks");
        }
        Stage.Reach scope = Stage.Reach.valueOf(
                fields.choice("scope", "host", "pairs", "groups", "fleet").toUpperCase(Locale.ROOT));
        List<Check> own = readChecks(fields, "checks", source, scope);
        own.stream()
                .dropWhile(check -> check.comparison() == null || scope == Stage.Reach.HOST)
                .filter(check -> check.comparison() == null)
                .forEach(check -> problems.error(
                        check.at(), "in a " + scope.label() + " stage, checks without 'same' or 'outlier' come first"));
        fields.scalar("size")
                .filter(size ->
                        scope != Stage.Reach.GROUPS || !size.text().matches("(?s)all|[2-9]|[1-9]\\d{1,5}|.*\\{\\{.*"))
                .ifPresent(size -> problems.error(
                        size.at(), "'size' goes with 'scope: groups', and is 'all' or a number from 2 up"));
        stages.add(new Stage(
                id,
                fields.text("name").orElse(id),
                scope,
                compiler.expression(fields, "when"),
                compiler.expression(fields, "warn_only"),
                fields.flag("always"),
                compiler.setting(fields, "size", ValueType.STRING, "all"),
                own));
    }

    private List<Check> readChecks(Fields fields, String key, Source source, Stage.Reach scope) {
        return fields.list(key).stream()
                .flatMap(node -> checks.read(node, source, scope).stream())
                .toList();
    }

    private void verifyIdsAndNeeds() {
        List<Check> all =
                stages.stream().flatMap(stage -> stage.checks().stream()).toList();
        Map<String, Position> earlier = new HashMap<>();
        for (Check check : all) {
            Comparison.Outlier outlier =
                    check.comparison() == null ? null : check.comparison().outlier();
            for (Reference need : Stream.concat(
                            check.needs().stream(), outlier == null ? Stream.of() : outlier.of().stream())
                    .toList()) {
                if (!earlier.containsKey(need.name())) {
                    boolean later = all.stream().anyMatch(other -> other.id().equals(need.name()));
                    problems.error(
                            need.at(),
                            later
                                    ? "'" + need.name() + "' must come before the check that needs it"
                                    : "there is no check '" + need.name() + "'"
                                            + NearName.hint(need.name(), earlier.keySet()));
                }
            }
            Position first = check.id().isEmpty() ? null : earlier.putIfAbsent(check.id(), check.at());
            if (first != null) {
                problems.error(
                        check.at(),
                        "there is already a check '" + check.id() + "' at " + first + "; give this one another 'id'");
            }
        }
    }
}
