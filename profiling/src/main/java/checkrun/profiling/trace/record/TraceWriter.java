package checkrun.profiling.trace.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import checkrun.profiling.file.JsonFile;
import checkrun.profiling.file.ProfileException;
import checkrun.profiling.measure.Numbers;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes a Chrome trace as the events come, from any thread, and keeps it within its size. */
public final class TraceWriter {
    public static final String FILE = "trace_output.json";

    static final ObjectMapper JSON = new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

    private static final int SAMPLED = 20;
    private static final long LONG = 50_000_000;

    private final Path named;
    private final OutputStream out;
    private final OutputMode mode;
    private final Excerpts excerpts;
    private final Map<List<Object>, Integer> tracks = new HashMap<>();
    private final Map<Kind, Long> counts = new EnumMap<>(Kind.class);
    private long room;
    private long unwritten;
    private String separator = "\n";

    /**
     * @param room for events, in bytes
     * @param excerpts gets the events that are written
     */
    public TraceWriter(Path named, OutputStream out, OutputMode mode, long room, Excerpts excerpts) {
        this.named = named;
        this.out = out;
        this.mode = mode;
        this.room = room;
        this.excerpts = excerpts;
        write("{\"displayTimeUnit\":\"ms\",\"traceEvents\":[");
    }

    public synchronized void name(Statistics.Identity process) {
        if (mode != OutputMode.DETECT) {
            event(JsonFile.text(JsonFile.object(
                    "ph",
                    "M",
                    "name",
                    "process_name",
                    "pid",
                    process.id(),
                    "args",
                    Map.of("name", process.label() + ": " + process.command()))));
        }
    }

    public synchronized void add(Slice slice) {
        if (mode == OutputMode.DETECT
                || (mode == OutputMode.HYBRID
                        && slice.duration() < LONG
                        && counts.merge(slice.kind(), 1L, Long::sum) % SAMPLED != 1)) {
            return;
        }
        if (room <= 0) {
            unwritten++;
            return;
        }
        List<Object> track = List.of(slice.process(), slice.track());
        if (tracks.putIfAbsent(track, 2_000_000_000 - tracks.size()) == null) {
            event(JsonFile.text(JsonFile.object(
                    "ph",
                    "M",
                    "name",
                    "thread_name",
                    "pid",
                    slice.process(),
                    "tid",
                    tracks.get(track),
                    "args",
                    Map.of("name", slice.track()))));
        }
        event("{\"ph\":\"X\",\"cat\":\"" + slice.kind().category() + "\",\"name\":\""
                + new String(JsonStringEncoder.getInstance().quoteAsString(slice.name()))
                + "\",\"pid\":" + slice.process() + ",\"tid\":" + tracks.get(track) + ",\"ts\":"
                + Numbers.exactMicros(slice.start()) + ",\"dur\":" + Numbers.exactMicros(slice.duration())
                + (slice.device() < 0
                        ? "}"
                        : ",\"args\":{\"device\":" + slice.device() + ",\"bytes\":" + slice.bytes() + "}}"));
        excerpts.add(slice);
    }

    public synchronized long unwritten() {
        return unwritten;
    }

    public synchronized void finish(Statistics statistics) {
        write("\n],\"otherData\":{\"checkrun\":" + json(statistics) + "}}\n");
    }

    public static String json(Object value) {
        try {
            return JSON.writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new IllegalStateException(e);
        }
    }

    private void event(String json) {
        write(separator + json);
        separator = ",\n";
    }

    private void write(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        room -= bytes.length;
        try {
            out.write(bytes);
        } catch (IOException e) {
            throw ProfileException.unwritable(named, e);
        }
    }
}
