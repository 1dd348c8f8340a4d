package checkrun.record;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** From best to worst. A blocked check was not run, so it ranks above any that holds. */
public enum Status {
    SKIPPED,
    PASSED,
    WARNED,
    BLOCKED,
    UNKNOWN,
    UNREACHABLE,
    FAILED;

    public Status worse(Status other) {
        return other.compareTo(this) > 0 ? other : this;
    }

    /** Whether it stops a host. */
    public boolean isProblem() {
        return compareTo(UNKNOWN) >= 0;
    }

    public boolean holds() {
        return this == PASSED || this == WARNED;
    }

    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
