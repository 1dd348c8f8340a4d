package checkrun.report;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;

/** The tables of the commands that run nothing. */
public final class Listings {
    private Listings() {}

    /** The first row's keys are the header. */
    public static String table(List<Map<String, String>> rows) {
        return FactTables.lines(rows).stream().map(line -> line + "\n").collect(joining());
    }

    public static String render(String template, Object content) {
        return Templates.render(template, Map.of("it", content));
    }
}
