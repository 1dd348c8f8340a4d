package checkrun.profiling.ascend;

import checkrun.profiling.capture.Rank;
import checkrun.profiling.file.JsonFile;
import checkrun.profiling.file.ProfileException;
import checkrun.profiling.file.Tree;
import checkrun.profiling.measure.Numbers;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One rank's communication.json and communication_matrix.json. */
public final class CommunicationJson {
    public static final String TIMES = "communication.json";
    public static final String MATRIX = "communication_matrix.json";
    public static final String TIME_INFO = "Communication Time Info";
    public static final String BANDWIDTH_INFO = "Communication Bandwidth Info";
    public static final String ELAPSED = "Elapse Time(ms)";
    public static final String SIZE = "Transit Size(MB)";
    public static final String TRANSIT = "Transit Time(ms)";

    private static final Pattern ENDS = Pattern.compile("(\\d{1,6})-(\\d{1,6})");

    /** @param step as in "step13" */
    public record Entry(String step, boolean pointToPoint, String name, String group) {}

    public interface Visitor {
        /** The parser stands on the entry's object. */
        void visit(Entry entry, JsonParser json) throws IOException;
    }

    private CommunicationJson() {}

    /** Both files nest alike. Totals are left out. */
    public static void each(Path file, Visitor visitor) {
        JsonFile.read(file, json -> {
            if (json.currentToken() != JsonToken.START_OBJECT) {
                throw ProfileException.unusable(file, "expected an object with one entry for each step");
            }
            JsonFile.fields(
                    json,
                    step -> JsonFile.fields(
                            json,
                            kind -> JsonFile.fields(json, key -> {
                                int at = key.lastIndexOf('@');
                                if (at > 0 && !key.startsWith("Total")) {
                                    visitor.visit(
                                            new Entry(
                                                    step,
                                                    kind.equals("p2p"),
                                                    key.substring(0, at),
                                                    key.substring(at + 1).intern()),
                                            json);
                                }
                            })));
            return true;
        });
    }

    public static List<Timing> timings(Rank rank) {
        List<Timing> timings = new ArrayList<>();
        each(rank.text(TIMES), (entry, json) -> {
            long[] times = new long[2];
            JsonFile.fields(json, part -> {
                if (part.equals(TIME_INFO)) {
                    JsonFile.fields(json, field -> {
                        if (field.equals("Start Timestamp(us)")) {
                            times[0] = Numbers.nanosOfMicros(json.getText().strip());
                        } else if (field.equals(ELAPSED)) {
                            times[1] = Math.round(json.getValueAsDouble() * 1e6);
                        }
                    });
                }
            });
            timings.add(new Timing(entry.step(), entry.name(), entry.group(), times[0], times[0] + times[1]));
        });
        return timings;
    }

    public static List<Link> links(Rank rank) {
        List<Link> links = new ArrayList<>();
        each(
                rank.text(MATRIX),
                (entry, json) -> JsonFile.fields(json, key -> {
                    Matcher ends = ENDS.matcher(key);
                    Tree link = new Tree(JsonFile.value(json));
                    if (ends.matches()) {
                        links.add(new Link(
                                entry.step(),
                                entry.pointToPoint(),
                                entry.name().intern(),
                                entry.group(),
                                Integer.parseInt(ends.group(1)),
                                Integer.parseInt(ends.group(2)),
                                link.get("Transport Type").text().intern(),
                                link.get("Op Name").text(),
                                link.get(SIZE).real(),
                                link.get(TRANSIT).real()));
                    }
                }));
        return links;
    }
}
