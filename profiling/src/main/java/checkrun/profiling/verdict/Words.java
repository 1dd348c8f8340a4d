package checkrun.profiling.verdict;

import checkrun.profiling.capture.Rank;
import java.util.List;
import java.util.Locale;

/** Figures as the verdict writes them. */
final class Words {
    private Words() {}

    static String time(double nanos) {
        double size = Math.abs(nanos);
        return size >= 1e10
                ? decimal(nanos / 1e9, 1) + " s"
                : size >= 1e5 ? decimal(nanos / 1e6, 1) + " ms" : decimal(nanos / 1e3, 0) + " us";
    }

    static String percent(double share) {
        return decimal(100 * share, 1).replace(".0", "") + "%";
    }

    static String decimal(double value, int places) {
        return String.format(Locale.ROOT, "%." + places + "f", value);
    }

    static String steps(List<String> steps) {
        if (steps.equals(List.of(""))) {
            return "the capture";
        }
        boolean numbers = steps.stream().allMatch(step -> step.matches("\\d{1,9}"));
        return (steps.size() == 1 ? "step " : "steps ")
                + (numbers ? Rank.spelled(steps.stream().map(Integer::valueOf).toList()) : String.join(", ", steps));
    }

    static String capital(String text) {
        return text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
    }
}
