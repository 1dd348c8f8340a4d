package checkrun.profiling.file;

import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A small JSON value in which whatever is absent reads as empty. */
public record Tree(@Nullable Object value) {
    public static final Tree NONE = new Tree(null);

    public static Tree read(Path file) {
        return JsonFile.read(file, json -> new Tree(JsonFile.value(json)));
    }

    /** Text that is not JSON gives {@link #NONE}. */
    public static Tree parse(String text) {
        try (JsonParser json = JsonFile.FACTORY.createParser(text)) {
            return json.nextToken() == null ? NONE : new Tree(JsonFile.value(json));
        } catch (IOException e) {
            return NONE;
        }
    }

    public boolean exists() {
        return value != null;
    }

    public Tree get(String key) {
        return value instanceof Map<?, ?> map ? new Tree(map.get(key)) : NONE;
    }

    public Map<String, Tree> fields() {
        Map<String, Tree> fields = new LinkedHashMap<>();
        if (value instanceof Map<?, ?> map) {
            map.forEach((key, each) -> fields.put(String.valueOf(key), new Tree(each)));
        }
        return fields;
    }

    public List<Tree> items() {
        return value instanceof List<?> list ? list.stream().map(Tree::new).toList() : List.of();
    }

    public String text() {
        return value == null ? "" : value.toString();
    }

    /** Profilers write some numbers as strings. */
    public long whole(long otherwise) {
        if (value instanceof Number number) {
            return number.longValue();
        }
        return text().matches("-?\\d{1,18}") ? Long.parseLong(text()) : otherwise;
    }

    public double real() {
        return value instanceof Number number && Double.isFinite(number.doubleValue()) ? number.doubleValue() : 0;
    }

    public List<Integer> ranks() {
        return items().stream()
                .map(each -> (int) each.whole(-1))
                .filter(rank -> rank >= 0)
                .toList();
    }
}
