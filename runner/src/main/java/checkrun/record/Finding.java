package checkrun.record;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One thing that is wrong, or could not be checked.
 *
 * @param advice null where the check's own advice applies
 * @param inUse whether it shows only that a job holds the cards
 * @param waiver null unless a waiver has made it a warning
 */
public record Finding(
        Severity severity,
        @Nullable String device,
        String message,
        @Nullable String expected,
        @Nullable String observed,
        @Nullable String advice,
        boolean inUse,
        @Nullable Waived waiver) {

    /** @param severity what the finding would be without the waiver */
    public record Waived(String reason, String expires, Severity severity) {}

    public Finding {
        List.of(severity, message).forEach(Objects::requireNonNull);
    }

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
        return new Finding(severity, null, message, null, null, null, false, null);
    }

    public Finding at(@Nullable String place) {
        return new Finding(severity, place, message, expected, observed, advice, inUse, waiver);
    }

    public Finding comparing(@Nullable String wanted, @Nullable String got) {
        return new Finding(severity, device, message, wanted, got, advice, inUse, waiver);
    }

    public Finding advising(@Nullable String text) {
        return new Finding(severity, device, message, expected, observed, text, inUse, waiver);
    }

    public Finding busy(boolean held) {
        return new Finding(severity, device, message, expected, observed, advice, held, waiver);
    }

    public Finding as(Severity other) {
        return new Finding(other, device, message, expected, observed, advice, inUse, waiver);
    }

    public Finding prefixed(String prefix) {
        return new Finding(severity, device, prefix + message, expected, observed, advice, inUse, waiver);
    }

    public Finding waived(Waiver by) {
        return new Finding(
                Severity.WARN,
                device,
                message,
                expected,
                observed,
                advice,
                inUse,
                new Waived(by.reason(), by.expires(), severity));
    }

    public Finding unwaived() {
        return waiver == null
                ? this
                : new Finding(waiver.severity(), device, message, expected, observed, advice, inUse, null);
    }

    public Finding reworded(UnaryOperator<String> change) {
        return new Finding(
                severity,
                changed(device, change),
                change.apply(message),
                changed(expected, change),
                changed(observed, change),
                changed(advice, change),
                inUse,
                waiver);
    }

    private static @Nullable String changed(@Nullable String text, UnaryOperator<String> change) {
        return text == null ? null : change.apply(text);
    }

    /** One finding may name several, as in "GPU 2, GPU 5". */
    public List<String> devices() {
        return device == null ? List.of() : List.of(device.split(", ", -1));
    }

    /** The message, with the device before it unless it names that itself. */
    public String summary() {
        return device == null || message.contains(device) ? message : device + ": " + message;
    }
}
