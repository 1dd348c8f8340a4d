package checkrun.plan;

import checkrun.input.Node;
import checkrun.input.Position;
import checkrun.playbook.Parameter;
import checkrun.playbook.ValueType;
import checkrun.playbook.Variable;
import java.util.List;
import java.util.Locale;

/** The variables that every playbook has. */
public enum EngineVariable {
    SYSROOT(ValueType.STRING, ""),
    LOCK_DIR(ValueType.STRING, "/dev/shm"),
    LOCK_TIMEOUT(ValueType.DURATION, "10m"),
    KILL_GRACE(ValueType.DURATION, "8s");

    private final ValueType type;
    private final String fallback;

    EngineVariable(ValueType type, String fallback) {
        this.type = type;
        this.fallback = fallback;
    }

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    Parameter parameter() {
        Position at = Position.of("checkrun");
        return new Parameter(
                key(),
                type,
                new Variable(new Node.Scalar(fallback, false, at), null, List.of()),
                List.of(),
                null,
                false,
                at);
    }
}
