package checkrun.record;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One thing that is wrong, or could not be checked.
 *
 * @param advice null where the check's own advice applies
 * @param inUse whether it shows only that a job holds the cards
 */
public record Finding(
        Severity severity,
        @Nullable String device,
        String message,
        @Nullable String expected,
        @Nullable String observed,
        @Nullable String advice,
        boolean inUse) {

    public enum Severity {
        WARN(Status.WARNED),
        UNKNOWN(Status.UNKNOWN),
        UNREACHABLE(Status.UNREACHABLE),
        FAIL(Status.FAILED);

        private final Status status;

        Severity(Status status) {
            this.status = status;
        }

        public Status status() {
            return status;
        }

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public static Finding of(Severity severity, String message) {
        return new Finding(severity, null, message, null, null, null, false);
    }

    public Finding comparing(String wanted, String got) {
        return new Finding(severity, device, message, wanted, got, advice, inUse);
    }

    public Finding advising(String text) {
        return new Finding(severity, device, message, expected, observed, text, inUse);
    }

    public Finding as(Severity other) {
        return new Finding(other, device, message, expected, observed, advice, inUse);
    }

    public Finding prefixed(String prefix) {
        return new Finding(severity, device, prefix + message, expected, observed, advice, inUse);
    }
}
