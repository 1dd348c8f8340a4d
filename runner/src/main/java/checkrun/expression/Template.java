package checkrun.expression;

import static java.util.stream.Collectors.joining;

import checkrun.text.ShellWords;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Text with {@code {{ expression }}} in it. The values put in are never read for templates again. */
public final class Template implements Computed {
    private static final Pattern RAW = Pattern.compile("(?s)\\s*raw(\\(.*\\))\\s*");

    /** There is one more literal than there are holes: they alternate. */
    private final List<String> literals;

    private final List<Hole> holes;

    private record Hole(Expression expression, boolean raw) {}

    private Template(List<String> literals, List<Hole> holes) {
        this.literals = literals;
        this.holes = holes;
    }

    /** @throws IllegalArgumentException if a hole is not closed or its expression is wrong */
    public static Template compile(String text) {
        List<String> literals = new ArrayList<>();
        List<Hole> holes = new ArrayList<>();
        StringBuilder literal = new StringBuilder();
        int at = 0;
        while (at < text.length()) {
            if (text.startsWith("\\{{", at)) {
                literal.append("{{");
                at += 3;
            } else if (text.startsWith("{{", at)) {
                int end = endOfHole(text, at + 2);
                holes.add(hole(text.substring(at + 2, end)));
                literals.add(literal.toString());
                literal.setLength(0);
                at = end + 2;
            } else {
                literal.append(text.charAt(at++));
            }
        }
        literals.add(literal.toString());
        return new Template(literals, holes);
    }

    /** As {@link #compile}, and refuses a hole in a place where quoting its value would not protect it. */
    public static Template compileShell(String text) {
        Template template = compile(text);
        ShellContext context = new ShellContext();
        for (int i = 0; i < template.holes.size(); i++) {
            context.read(template.literals.get(i));
            Optional<String> danger = context.hole();
            Hole hole = template.holes.get(i);
            if (danger.isPresent() && !hole.raw()) {
                throw new IllegalArgumentException("{{ " + hole.expression().source() + " }} stands " + danger.get()
                        + ", where it cannot be quoted safely; make the whole word one expression, as in"
                        + " {{ \"ssh -p \" + string(port) }}, or pass the value through 'env'");
            }
        }
        return template;
    }

    private static Hole hole(String source) {
        Matcher raw = RAW.matcher(source);
        if (source.strip().startsWith(".")) {
            throw new IllegalArgumentException("{{" + source + "}} is not an expression; write \\{{ for a literal {{");
        }
        return raw.matches()
                ? new Hole(Expression.compile(raw.group(1)), true)
                : new Hole(Expression.compile(source), false);
    }

    private static int endOfHole(String text, int from) {
        int depth = 0;
        char quote = 0;
        int at = from;
        while (at < text.length()) {
            char c = text.charAt(at);
            if (quote != 0) {
                at += c == '\\' ? 1 : 0;
                quote = c == quote ? 0 : quote;
            } else if (c == '\'' || c == '"') {
                quote = c;
            } else if (depth == 0 && text.startsWith("}}", at)) {
                return at;
            } else if (c == '{' || c == '}') {
                depth += c == '{' ? 1 : -1;
            }
            at++;
        }
        throw new IllegalArgumentException("'{{' is not closed; write \\{{ for a literal one");
    }

    public List<Expression> expressions() {
        return holes.stream().map(Hole::expression).toList();
    }

    /** The expression, if there is nothing else. */
    public Optional<Expression> sole() {
        return holes.size() == 1 && String.join("", literals).replace("\n", "").isEmpty()
                ? Optional.of(holes.get(0).expression())
                : Optional.empty();
    }

    /** A template that is one expression keeps that value's type. */
    @Override
    public Object evaluate(Scope scope) {
        return sole().isPresent() ? value(0, scope) : text(scope);
    }

    @Override
    public String text(Scope scope) {
        return render(i -> Values.text(spelt(i, scope)));
    }

    /** Each value becomes one shell word, and a list becomes as many as it has items. */
    public String shell(Scope scope) {
        return render(i -> {
            Object value = spelt(i, scope);
            List<?> items = value instanceof List<?> list ? list : List.of(value);
            // Beside other text a bare word could join a variable's name or become the 2 of 2>.
            boolean apart = literals.get(i).matches("(?s)(.*[\\s=/(])?")
                    && !literals.get(i + 1).matches("(?s)[<>=].*")
                    && (i == 0 || !literals.get(i).isEmpty());
            UnaryOperator<String> quoting =
                    holes.get(i).raw() ? UnaryOperator.identity() : apart ? ShellWords::word : ShellWords::quoted;
            return items.stream().map(Values::text).map(quoting).collect(joining(" "));
        });
    }

    private String render(Function<Integer, String> hole) {
        StringBuilder text = new StringBuilder(literals.get(0));
        for (int i = 0; i < holes.size(); i++) {
            text.append(hole.apply(i)).append(literals.get(i + 1));
        }
        return text.toString();
    }

    private Object spelt(int hole, Scope scope) {
        return Spelling.of(value(hole, scope), holes.get(hole).expression().source(), scope);
    }

    private Object value(int hole, Scope scope) {
        Expression expression = holes.get(hole).expression();
        try {
            return expression.evaluate(scope);
        } catch (EvaluationException e) {
            if (scope.isPreview()) {
                return "<" + expression.source() + ">";
            }
            throw e;
        }
    }
}
