package checkrun.record;

import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An accepted fault.
 *
 * @param device null for every finding of the check
 * @param expires the last day on which it applies, as 2027-01-31
 */
public record Waiver(
        List<String> hosts, String check, @Nullable String device, String reason, String expires) {
    public Waiver {
        List.of(hosts, check, reason).forEach(Objects::requireNonNull);
        expires = LocalDate.parse(expires).toString();
    }

    public boolean holdsOn(LocalDate day) {
        return !day.isAfter(LocalDate.parse(expires));
    }

    /** Nobody can accept a host that did not answer, or cards that are somebody else's. */
    public boolean covers(String host, String checked, Finding finding) {
        return check.equals(checked)
                && hosts.contains(host)
                && (device == null || device.equals(finding.device()))
                && !finding.inUse()
                && finding.severity() != Finding.Severity.UNREACHABLE;
    }
}
