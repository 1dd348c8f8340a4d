package checkrun.preflight;

import static java.util.Objects.requireNonNull;

import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.text.NearName;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The gate's settings in the environment, under our names and hyper-trace's. */
public record Switches(Map<String, String> env, Problems problems) {
    private static final List<String> PREFIXES = List.of("CHECKRUN_PREFLIGHT_", "HYPER_TRACE_PREFLIGHT_");
    private static final List<String> NAMES =
            List.of("MODE", "OCCUPANCY", "CONSISTENCY", "HEALTH", "COLLECT", "TOKEN", "PORT", "JOB");

    /** A misspelt switch would otherwise be ignored in silence. */
    public void warnOfUnknown() {
        for (String prefix : PREFIXES) {
            env.keySet().stream()
                    .filter(name -> name.startsWith(prefix) && !NAMES.contains(name.substring(prefix.length())))
                    .forEach(name -> problems.warning(
                            Position.of(name),
                            "there is no such setting" + NearName.hint(name.substring(prefix.length()), NAMES)));
        }
    }

    public Optional<String> text(String name) {
        return variable(name).map(env::get);
    }

    public boolean isOn(String part, boolean byDefault) {
        return choice(part, "on|1|true|yes", "off|0|false|no", "on or off").orElse(byDefault);
    }

    public boolean onlyWarns() {
        return choice("MODE", "warn", "strict", "strict or warn").orElse(false);
    }

    private Optional<Boolean> choice(String name, String yes, String no, String wanted) {
        return variable(name).map(variable -> {
            String value = requireNonNull(env.get(variable)).toLowerCase(Locale.ROOT);
            if (!value.matches(yes + "|" + no)) {
                problems.error(Position.of(variable), "expected " + wanted + ", not '" + value + "'");
            }
            return value.matches(yes);
        });
    }

    private Optional<String> variable(String name) {
        return PREFIXES.stream()
                .map(prefix -> prefix + name)
                .filter(variable -> !env.getOrDefault(variable, "").isEmpty())
                .findFirst();
    }
}
