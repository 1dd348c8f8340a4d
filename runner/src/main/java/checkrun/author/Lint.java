package checkrun.author;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import checkrun.checks.parser.Facts;
import checkrun.expression.Expression;
import checkrun.expression.Scope;
import checkrun.input.Node;
import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.input.Source;
import checkrun.playbook.Check;
import checkrun.playbook.Expectation;
import checkrun.playbook.Playbook;
import checkrun.text.NearName;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What loads, and is probably not what its author meant. Only the user's own files are judged. */
public final class Lint {
    private static final Pattern MASKED = Pattern.compile(
            "(?s)(.*(\\|\\||;|\\n)\\s*)?(true|:|exit 0)|(echo|printf) [^;&|\\n]*|.*\\|\\|\\s*echo [^;&|\\n]*");
    private static final Pattern FILTERED =
            Pattern.compile("(?s).*[^|]\\|\\s*(cat|tail|head|sort|wc|tee|cut|tr|uniq)\\b[^;&|\\n]*");
    private static final Pattern ALWAYS = Pattern.compile(
            "([\\w.]+) ?(==|<=|>=) ?\\1|(size|count)\\([^()]*\\) ?(>= ?0|> ?-1)|[\\w.]+\\.(contains|startsWith|endsWith|matches)\\(r?(''|\"\")\\)|[\\w.]+\\.matches\\(r?['\"]\\.\\*['\"]\\)|[^?]*\\|\\| ?true|true ?\\|\\|[^?]*");
    private static final List<String> PURPOSES =
            List.of("register", "show", "metrics", "parse", "files", "undo", "background", "enter", "first_of", "same");

    private final Problems findings;

    private Lint(Problems findings) {
        this.findings = findings;
    }

    /** @param read the variables that something reads */
    public static void apply(Playbook playbook, Set<String> read, Problems findings) {
        Lint lint = new Lint(findings);
        Set<String> known = new HashSet<>(read);
        playbook.vars()
                .forEach(
                        (name, variable) -> lint.unread(name, variable.written().at(), known));
        playbook.params().forEach((name, parameter) -> lint.unread(name, parameter.at(), known));
        playbook.checks().forEach(lint::check);
    }

    private void warn(Position at, String message) {
        if (!at.file().startsWith(Source.BUILT_IN)) {
            findings.warning(at, message);
        }
    }

    private void unread(String name, Position at, Set<String> read) {
        if (!read.contains(name)) {
            warn(
                    at,
                    "nothing reads the variable '" + name + "'"
                            + NearName.find(name, read)
                                    .map(near -> "; did you mean '" + near + "'?")
                                    .orElse(""));
        }
    }

    private void check(Check check) {
        if (check.when() != null && constant(check.when()).equals(Optional.of(false))) {
            warn(check.at(), "check '" + check.id() + "' cannot fail: its 'when' is never true");
        }
        List<Expression> criteria = check.criteria().expect().stream()
                .map(Expectation::that)
                .filter(Objects::nonNull)
                .toList();
        List<Expression> idle = criteria.stream()
                .filter(that -> constant(that)
                        .orElseGet(() -> ALWAYS.matcher(that.source()).matches()))
                .toList();
        idle.forEach(that -> warn(
                place(check, that.source()),
                "in check '" + check.id() + "', `" + that.source() + "` always holds, so it cannot fail"));
        if (criteria.isEmpty()
                && PURPOSES.stream().allMatch(key -> check.written().get(key) == null)) {
            withoutCriteria(check).ifPresent(why -> warn(check.at(), "check '" + check.id() + "' cannot fail: " + why));
        }
        unusedNames(check);
        unknownFacts(check, criteria);
    }

    private static Optional<String> withoutCriteria(Check check) {
        if (check.action() == null) {
            return Optional.of("it has neither a command nor a criterion");
        }
        Node written = check.written().get("run") != null
                ? check.written().get("run")
                : check.written().get("argv");
        String command = Stream.ofNullable(written)
                .flatMap(Node::scalars)
                .map(Node.Scalar::text)
                .collect(joining(" "))
                .strip();
        if (MASKED.matcher(command).matches() && !command.matches("(?s).*(\\bexit( [^0]|\\s*(;|\\n))|set -\\w*e).*")) {
            return Optional.of("it has no 'expect', and its command always exits 0");
        }
        return Optional.of("it has no 'expect', and a pipeline has the exit code of its last program")
                .filter(why -> FILTERED.matcher(command).matches() && !command.contains("pipefail"));
    }

    private static Optional<Boolean> constant(Expression expression) {
        return Optional.of(expression)
                .filter(candidate -> candidate.names().isEmpty())
                .flatMap(candidate -> candidate.evaluateIfAble(Scope.of(name -> null)))
                .map(Boolean.TRUE::equals);
    }

    private static Position place(Check check, String source) {
        return check.written()
                .scalars()
                .filter(text -> text.text().replaceAll("\\s+", " ").contains(source))
                .map(Node.Scalar::at)
                .findFirst()
                .orElse(check.at());
    }

    private void unusedNames(Check check) {
        Set<String> words = check.written().entries().values().stream()
                .filter(entry -> !Set.of("params", "id", "name").contains(entry.key()))
                .flatMap(entry -> entry.value().scalars())
                .flatMap(text -> Stream.of(text.text().split("\\W+", -1)))
                .collect(toSet());
        for (String section : List.of("params", "let")) {
            if (check.written().get(section) instanceof Node.Mapping names) {
                names.entries().values().stream()
                        .filter(entry -> !words.contains(entry.key()))
                        .forEach(entry ->
                                warn(entry.at(), "check '" + check.id() + "' never reads '" + entry.key() + "'"));
            }
        }
    }

    /** A misspelt fact is unknown at run time, and under has() it is silently false. */
    private void unknownFacts(Check check, List<Expression> criteria) {
        List<Map<String, String>> outlines = check.action() == null
                ? List.of()
                : check.action().sources().stream()
                        .map(source -> source.reading() == null
                                ? Map.<String, String>of()
                                : Facts.outline(source.reading().parser()))
                        .toList();
        if (outlines.isEmpty() || outlines.stream().anyMatch(Map::isEmpty)) {
            return;
        }
        Set<String> facts = outlines.stream()
                .flatMap(outline -> outline.keySet().stream())
                .map(path -> path.split("\\W", -1)[1])
                .collect(toSet());
        Stream.of(
                        criteria.stream(),
                        check.let().values().stream(),
                        check.metrics().stream().map(Check.Metric::value),
                        check.criteria().expect().stream()
                                .flatMap(criterion -> criterion.each() != null
                                                && criterion.each().items() instanceof Expression items
                                        ? Stream.of(items)
                                        : Stream.<Expression>of()))
                .flatMap(expressions -> expressions)
                .forEach(expression -> expression.fields().getOrDefault("out", Set.of()).stream()
                        .filter(field -> !facts.contains(field))
                        .forEach(field -> warn(
                                place(check, expression.source()),
                                "the parser of check '" + check.id() + "' has no fact '" + field + "'"
                                        + NearName.hint(field, facts))));
    }
}
