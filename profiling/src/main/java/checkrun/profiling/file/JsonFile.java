package checkrun.profiling.file;

import checkrun.profiling.measure.Numbers;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** Streams a JSON file, plain or gzipped. */
public final class JsonFile {
    // Python writes NaN, and Kineto leaves control characters and backslashes in names unescaped.
    public static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
            .enable(JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER)
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxStringLength(1 << 26).build())
            .build();

    public interface Reading<T> {
        T from(JsonParser json) throws IOException;
    }

    public interface Field {
        /** Reads the value whole, or leaves the parser on its first token to have it skipped. */
        void read(String name) throws IOException;
    }

    /** A value that is made only as it is written, so that millions need not be held at once. */
    public interface Later {
        @Nullable
        Object make();
    }

    private JsonFile() {}

    /** The parser stands on the first token. */
    public static <T> T read(Path file, Reading<T> reading) {
        try {
            return read(file, Files.newInputStream(file), reading);
        } catch (IOException e) {
            throw ProfileException.unreadable(file, e);
        }
    }

    /** @param file the name that messages give the stream */
    public static <T> T read(Path file, InputStream stream, Reading<T> reading) {
        try (InputStream in = unzipped(stream);
                JsonParser json = FACTORY.createParser(in)) {
            if (json.nextToken() == null) {
                throw ProfileException.unusable(file, "the file is empty");
            }
            return reading.from(json);
        } catch (JsonProcessingException e) {
            boolean cut = e instanceof JsonEOFException
                    || String.valueOf(e.getOriginalMessage()).contains("end-of-input");
            String line =
                    e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr();
            throw ProfileException.unusable(
                    file,
                    cut ? "the file is cut off" + line : "it is not valid JSON" + line + ": " + e.getOriginalMessage());
        } catch (IOException e) {
            throw ProfileException.unreadable(file, e);
        } catch (NumberFormatException | ArithmeticException e) {
            throw ProfileException.unusable(file, "it has text where a number belongs, or a number out of range");
        }
    }

    private static InputStream unzipped(InputStream stream) throws IOException {
        InputStream in = new BufferedInputStream(stream, 1 << 16);
        try {
            in.mark(2);
            boolean zipped = in.read() == 0x1f && in.read() == 0x8b;
            in.reset();
            return zipped ? new GZIPInputStream(in, 1 << 16) : in;
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }

    /** Visits the object that the parser stands on. Any other value is skipped. */
    public static void fields(JsonParser json, Field field) throws IOException {
        if (json.currentToken() != JsonToken.START_OBJECT) {
            json.skipChildren();
            return;
        }
        for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
            json.nextToken();
            field.read(name);
            json.skipChildren();
        }
    }

    /** The value that the parser stands on as maps, lists, strings and numbers. An object mapper takes long to start. */
    public static @Nullable Object value(JsonParser json) throws IOException {
        switch (json.currentToken()) {
            case START_OBJECT -> {
                Map<String, @Nullable Object> map = new LinkedHashMap<>();
                fields(json, name -> map.put(name, value(json)));
                return map;
            }
            case START_ARRAY -> {
                List<@Nullable Object> list = new ArrayList<>();
                while (json.nextToken() != JsonToken.END_ARRAY) {
                    list.add(value(json));
                }
                return list;
            }
            case VALUE_STRING -> {
                return json.getText();
            }
            case VALUE_TRUE, VALUE_FALSE -> {
                return json.getBooleanValue();
            }
            default -> {
                return json.currentToken().isNumeric() ? json.getNumberValue() : null;
            }
        }
    }

    /** Writes what {@link #value} reads. */
    public static void write(JsonGenerator json, @Nullable Object value) throws IOException {
        if (value instanceof Later later) {
            write(json, later.make());
        } else if (value instanceof Map<?, ?> map) {
            json.writeStartObject();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                json.writeFieldName(String.valueOf(entry.getKey()));
                write(json, entry.getValue());
            }
            json.writeEndObject();
        } else if (value instanceof Collection<?> list) {
            json.writeStartArray();
            for (Object each : list) {
                write(json, each);
            }
            json.writeEndArray();
        } else if (value instanceof Double real && Double.isFinite(real)) {
            json.writeNumber(Numbers.plain(real));
        } else {
            json.writeObject(value);
        }
    }

    public static String text(@Nullable Object value) {
        return text(value, false);
    }

    public static String indented(@Nullable Object value) {
        return text(value, true);
    }

    private static String text(@Nullable Object value, boolean indented) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = FACTORY.createGenerator(text)) {
            write(indented ? json.useDefaultPrettyPrinter() : json, value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    /** An object to write, from keys and values in turn. */
    public static Map<String, @Nullable Object> object(@Nullable Object... keysAndValues) {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            map.put(String.valueOf(keysAndValues[i]), keysAndValues[i + 1]);
        }
        return map;
    }
}
