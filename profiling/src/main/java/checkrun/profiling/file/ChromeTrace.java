package checkrun.profiling.file;

import checkrun.profiling.measure.Numbers;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Streams a file in the Chrome trace format: an array of events, or an object that holds one. */
public final class ChromeTrace {
    /** It is reused for the next event. */
    public static final class Event {
        private final Map<String, Tree> arguments = new HashMap<>();
        private String phase = "";
        private String category = "";
        private String name = "";
        private String process = "";
        private String thread = "";
        private long start;
        private long duration;

        public String phase() {
            return phase;
        }

        public String category() {
            return category;
        }

        public String name() {
            return name;
        }

        public String process() {
            return process;
        }

        public String thread() {
            return thread;
        }

        public long start() {
            return start;
        }

        public long end() {
            return start + duration;
        }

        public Tree argument(String key) {
            return arguments.getOrDefault(key, Tree.NONE);
        }

        private void read(JsonParser json, Set<String> wanted) throws IOException {
            phase = "";
            category = "";
            name = "";
            process = "";
            thread = "";
            start = 0;
            duration = 0;
            arguments.clear();
            JsonFile.fields(json, field -> {
                switch (field) {
                    case "ph" -> phase = json.getText();
                    case "cat" -> category = json.getText();
                    case "name" -> name = json.getText();
                    case "pid" -> process = json.getText();
                    case "tid" -> thread = json.getText();
                    case "ts" -> start = nanos(json);
                    case "dur" -> duration = nanos(json);
                    case "args" ->
                        JsonFile.fields(json, key -> {
                            if (wanted.contains(key)) {
                                arguments.put(key, new Tree(JsonFile.value(json)));
                            }
                        });
                    default -> {}
                }
            });
        }

        private static long nanos(JsonParser json) throws IOException {
            return json.currentToken() == JsonToken.VALUE_NULL
                    ? 0
                    : Numbers.nanosOfMicros(json.getTextCharacters(), json.getTextOffset(), json.getTextLength());
        }
    }

    private ChromeTrace() {}

    /**
     * @param arguments the keys of "args" to keep
     * @return the object's other fields
     */
    public static Tree read(Path file, Set<String> arguments, Consumer<Event> reader) {
        return JsonFile.read(file, reading(arguments, reader));
    }

    public static Tree read(Path named, InputStream stream, Set<String> arguments, Consumer<Event> reader) {
        return JsonFile.read(named, stream, reading(arguments, reader));
    }

    private static JsonFile.Reading<Tree> reading(Set<String> arguments, Consumer<Event> reader) {
        return json -> {
            Map<String, @Nullable Object> header = new HashMap<>();
            if (json.currentToken() == JsonToken.START_ARRAY) {
                events(json, arguments, reader);
            } else {
                JsonFile.fields(json, field -> {
                    if (field.equals("traceEvents") && json.currentToken() == JsonToken.START_ARRAY) {
                        events(json, arguments, reader);
                    } else if (!field.equals("stackFrames") && !field.equals("samples")) {
                        header.put(field, JsonFile.value(json));
                    }
                });
            }
            return new Tree(header);
        };
    }

    private static void events(JsonParser json, Set<String> arguments, Consumer<Event> reader) throws IOException {
        Event event = new Event();
        while (json.nextToken() != JsonToken.END_ARRAY) {
            event.read(json, arguments);
            reader.accept(event);
        }
    }
}
