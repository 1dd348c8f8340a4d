package checkrun.preflight.job;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The variables that {@code env A=1 -u B} at the start of a command gives the job. A removed one has the value null. */
public record EnvPrefix(Map<String, @Nullable String> changes) {
    public static EnvPrefix of(List<String> command) {
        Map<String, @Nullable String> changes = new LinkedHashMap<>();
        Iterator<String> words = command.iterator();
        boolean inside = words.hasNext() && words.next().matches("(.*/)?env");
        while (inside && words.hasNext()) {
            String word = words.next();
            if (word.matches("-u|--unset") && words.hasNext()) {
                changes.put(words.next(), null);
            } else if (word.matches("(-u|--unset=)\\w+")) {
                changes.put(word.replaceFirst("-u(nset=)?", "").replaceFirst("^-", ""), null);
            } else if (word.matches("(?s)\\w+=.*")) {
                changes.put(word.substring(0, word.indexOf('=')), word.substring(word.indexOf('=') + 1));
            } else {
                inside = word.startsWith("-");
            }
        }
        // The checks still need their own tools.
        changes.keySet().removeIf(name -> name.matches("PATH|LD_PRELOAD|.*\\W.*|"));
        return new EnvPrefix(changes);
    }

    public Map<String, String> applyTo(Map<String, String> env) {
        Map<String, String> changed = new HashMap<>(env);
        changes.forEach((name, value) -> changed.compute(name, (key, old) -> value));
        return changed;
    }

    /** The command of a shell that has them. */
    public List<String> shell() {
        List<String> words = new ArrayList<>(changes.isEmpty() ? List.of() : List.of("env"));
        changes.forEach((name, value) -> words.addAll(value == null ? List.of("-u", name) : List.of()));
        changes.forEach((name, value) -> words.addAll(value == null ? List.of() : List.of(name + "=" + value)));
        words.add("/bin/sh");
        return words;
    }
}
