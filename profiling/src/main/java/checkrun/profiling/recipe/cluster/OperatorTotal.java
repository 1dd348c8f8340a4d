package checkrun.profiling.recipe.cluster;

import checkrun.profiling.ascend.CommunicationJson;
import checkrun.profiling.file.JsonFile;
import checkrun.profiling.file.Tree;
import checkrun.profiling.measure.Numbers;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The sums of one rank's operators in one group and step, in the shape of an entry of communication.json. */
final class OperatorTotal {
    private static final String WAIT = "Wait Time(ms)";
    private static final String SYNCHRONIZATION = "Synchronization Time(ms)";
    private static final String DISTRIBUTION = "Size Distribution";
    private static final List<String> TIMES =
            List.of(CommunicationJson.ELAPSED, CommunicationJson.TRANSIT, WAIT, SYNCHRONIZATION, "Idle Time(ms)");

    private static final class Transport {
        private double megabytes;
        private double millis;
        /** The count and the time of the packets of each size. */
        private final Map<String, double[]> packets = new LinkedHashMap<>();

        void add(JsonParser json) throws IOException {
            JsonFile.fields(json, field -> {
                switch (field) {
                    case CommunicationJson.SIZE -> megabytes += json.getValueAsDouble();
                    case CommunicationJson.TRANSIT -> millis += json.getValueAsDouble();
                    case DISTRIBUTION ->
                        JsonFile.fields(json, size -> {
                            List<Tree> pair = new Tree(JsonFile.value(json)).items();
                            double[] sums = packets.computeIfAbsent(size, key -> new double[2]);
                            for (int i = 0; i < Math.min(2, pair.size()); i++) {
                                sums[i] += pair.get(i).real();
                            }
                        });
                    default -> {}
                }
            });
        }

        Object json() {
            Map<String, Object> sizes = new LinkedHashMap<>();
            packets.forEach((size, sums) -> sizes.put(size, List.of((long) sums[0], sums[1])));
            return JsonFile.object(
                    CommunicationJson.TRANSIT,
                    millis,
                    CommunicationJson.SIZE,
                    megabytes,
                    DISTRIBUTION,
                    sizes,
                    "Bandwidth(GB/s)",
                    Numbers.ratio(megabytes, millis));
        }
    }

    private final double[] times = new double[TIMES.size()];
    private final Map<String, Transport> transports = new LinkedHashMap<>();

    void add(JsonParser json) throws IOException {
        JsonFile.fields(json, part -> {
            if (part.equals(CommunicationJson.TIME_INFO)) {
                JsonFile.fields(json, field -> {
                    int index = TIMES.indexOf(field);
                    if (index >= 0) {
                        times[index] += json.getValueAsDouble();
                    }
                });
            } else if (part.equals(CommunicationJson.BANDWIDTH_INFO)) {
                JsonFile.fields(
                        json,
                        name -> transports
                                .computeIfAbsent(name, key -> new Transport())
                                .add(json));
            }
        });
    }

    String json() {
        Map<String, Object> sums = new LinkedHashMap<>();
        TIMES.forEach(name -> sums.put(name, time(name)));
        sums.put("Wait Time Ratio", Numbers.ratio(time(WAIT), time(WAIT) + time(CommunicationJson.TRANSIT)));
        sums.put(
                "Synchronization Time Ratio",
                Numbers.ratio(time(SYNCHRONIZATION), time(SYNCHRONIZATION) + time(CommunicationJson.TRANSIT)));
        Map<String, Object> bandwidths = new LinkedHashMap<>();
        transports.forEach((name, transport) -> bandwidths.put(name, transport.json()));
        return JsonFile.text(
                JsonFile.object(CommunicationJson.TIME_INFO, sums, CommunicationJson.BANDWIDTH_INFO, bandwidths));
    }

    private double time(String name) {
        return times[TIMES.indexOf(name)];
    }
}
