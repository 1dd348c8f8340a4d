package checkrun.checks.collective;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The two summary lines of a collective test, however a port of it decorates their labels. */
final class Footers {
    private static final Pattern OUT_OF_BOUNDS = Pattern.compile("(?i)Out of bounds values(.*)");
    private static final Pattern AVERAGE = Pattern.compile("(?i)Avg bus bandwidth(.*)(\\n?)");
    private static final Pattern BRACKETS = Pattern.compile("\\([^()]*\\)|\\[[^\\[\\]]*]");
    private static final Pattern VALUE = Pattern.compile("^\\D*?(-?\\d+(?:\\.\\d*)?(?:e[-+]?\\d+)?)(.*)$");
    private static final Pattern UNIT = Pattern.compile("([KMGT])(i?)([Bb])(?:/s|ps|it)");

    private Footers() {}

    static List<CollectiveTest.OutOfBounds> outOfBounds(String text) {
        return OUT_OF_BOUNDS
                .matcher(text)
                .results()
                .flatMap(line -> value(line.group(1)).stream())
                .map(value -> new CollectiveTest.OutOfBounds(
                        (long) Math.ceil(Double.parseDouble(value.group(1))),
                        value.group(2).strip()))
                .toList();
    }

    /** In GB/s. */
    static List<Double> averages(String text) {
        List<Double> averages = new ArrayList<>();
        AVERAGE.matcher(text)
                .results()
                .forEach(line -> value(line.group(1))
                        // Without a line end, the number or its unit may have been cut short.
                        .filter(value -> !line.group(2).isEmpty()
                                || value.group(2).equals(" ")
                                || UNIT.matcher(value.group(2)).find())
                        .ifPresent(value ->
                                averages.add(Double.parseDouble(value.group(1)) * gigabytesPerUnit(line.group(1)))));
        return averages;
    }

    /** The number after the label's colon. Digits before it or in brackets belong to the label. */
    private static Optional<MatchResult> value(String afterLabel) {
        String[] sides = BRACKETS.matcher(afterLabel).replaceAll("").split("[:=]", 2);
        return VALUE.matcher(sides[sides.length - 1]).results().findFirst();
    }

    private static double gigabytesPerUnit(String line) {
        Matcher unit = UNIT.matcher(line);
        if (!unit.find()) {
            return 1;
        }
        double units = Math.pow(unit.group(2).isEmpty() ? 1000 : 1024, 1 + "KMGT".indexOf(unit.group(1)));
        return units / (unit.group(3).equals("b") ? 8e9 : 1e9);
    }
}
