package checkrun.record;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the gate's flags asked for.
 *
 * @param minReady a count or a percentage, such as 95%; null if every host must pass
 * @param waivers those in force when the run began
 */
public record Policy(boolean strict, @Nullable String minReady, boolean ignoreInUse, List<Waiver> waivers) {
    public static final Policy DEFAULT = new Policy(false, null, false, List.of());

    /** A gate that needs no host would pass a dead fleet. */
    public static boolean isMinReady(String text) {
        return text.matches("0*[1-9]\\d{0,6}")
                || (text.matches("\\d{1,3}(\\.\\d{1,6})?%")
                        && percent(text).signum() > 0
                        && percent(text).compareTo(BigDecimal.valueOf(100)) <= 0);
    }

    private static BigDecimal percent(String text) {
        return new BigDecimal(text.substring(0, text.length() - 1));
    }

    /** How many of the counted hosts must be ready. */
    int required(int counted) {
        if (minReady == null) {
            return counted;
        }
        return minReady.endsWith("%")
                ? percent(minReady)
                        .multiply(BigDecimal.valueOf(counted))
                        .movePointLeft(2)
                        .setScale(0, RoundingMode.CEILING)
                        .intValue()
                : Integer.parseInt(minReady);
    }
}
