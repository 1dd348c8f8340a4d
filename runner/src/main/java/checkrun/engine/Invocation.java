package checkrun.engine;

import checkrun.expression.EvaluationException;
import checkrun.expression.Scope;
import checkrun.expression.Values;
import checkrun.playbook.Action;
import checkrun.shell.Request;
import checkrun.text.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One command of a check, with its templates filled in. */
record Invocation(String command, Request request, @Nullable String undo) {
    /** @throws EvaluationException if a value is missing, or cannot be given to a shell */
    static Invocation of(Action action, Action.Command source, Scope scope) {
        String command = passable(source.line().text(scope));
        Map<String, String> env = new LinkedHashMap<>();
        if (!(action.env().evaluate(scope) instanceof Map<?, ?> variables)) {
            throw new EvaluationException("'env' is not a map");
        }
        variables.forEach((name, value) -> {
            if (!name.toString().matches("[A-Za-z_][A-Za-z0-9_]*")) {
                throw new EvaluationException("'" + name + "' cannot be the name of a shell variable");
            }
            env.put(name.toString(), passable(Values.text(value)));
        });
        Map<String, String> files = new LinkedHashMap<>();
        action.files().forEach((name, content) -> files.put(name, passable(content.text(scope))));
        Duration timeout = Durations.parse(action.timeout().text(scope));
        // Without exec, sh would run its own echo or test in place of the program.
        String line = source.program() && !action.enters() ? "exec " + command : command;
        String undo = action.undo() == null ? null : passable(action.undo().text(scope));
        return new Invocation(command, new Request(line, env, files, action.usesWorkdir(), timeout), undo);
    }

    private static String passable(String text) {
        if (text.indexOf('\0') >= 0) {
            throw new EvaluationException("a value holds a NUL character, which no shell can pass on");
        }
        return text;
    }

    /** Shell text with which a person can run it again, after the work folder is gone. */
    String repeat(String workdir) {
        List<String> lines = new ArrayList<>();
        if (!request.files().isEmpty() || command.contains(workdir)) {
            lines.addAll(request.preparation(workdir));
        }
        String assignments = String.join(" ", Request.assignments(request.env()));
        if (assignments.isEmpty() || command.matches("[\\w ./-]*")) {
            lines.add((assignments + " " + command).strip());
        } else {
            lines.add("export " + assignments);
            lines.add(command);
        }
        return String.join("\n", lines);
    }
}
