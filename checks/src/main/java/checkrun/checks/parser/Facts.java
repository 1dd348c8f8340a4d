package checkrun.checks.parser;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Flattens typed facts to maps, lists, longs, doubles, booleans and strings. Record components get snake_case
 * names, and null ones are left out, so that an expression which reads one is an error and not a pass.
 */
public final class Facts {
    private static final Pattern WORD_START = Pattern.compile("(?<=[a-z0-9])(?=[A-Z])");

    private Facts() {}

    public static Object plain(Object value) {
        if (value instanceof Record record) {
            return fields(record);
        }
        if (value instanceof Map<?, ?> map) {
            Map<String, Object> copy = new LinkedHashMap<>();
            map.forEach((key, entry) -> {
                if (entry != null) {
                    copy.put(String.valueOf(key), plain(entry));
                }
            });
            return copy;
        }
        if (value instanceof Collection<?> items) {
            return items.stream().filter(Objects::nonNull).map(Facts::plain).toList();
        }
        if (value instanceof Integer number) {
            return number.longValue();
        }
        if (value instanceof Number number && !(value instanceof Long)) {
            return number.doubleValue();
        }
        return value;
    }

    private static Map<String, Object> fields(Record record) {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (RecordComponent component : record.getClass().getRecordComponents()) {
            try {
                Object value = component.getAccessor().invoke(record);
                if (value != null) {
                    fields.put(name(component), plain(value));
                }
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException("facts must be public records: " + record.getClass(), e);
            }
        }
        return fields;
    }

    private static String name(RecordComponent component) {
        return WORD_START.matcher(component.getName()).replaceAll("_").toLowerCase(Locale.ROOT);
    }

    /** The type of each fact that a parser may give, by its path: [] stands for any item, and * for any key. */
    public static Map<String, String> outline(Parser parser) {
        Map<String, String> paths = new LinkedHashMap<>();
        parser.shapes().forEach(shape -> outline("out", shape, paths));
        return paths;
    }

    private static void outline(String path, Type type, Map<String, String> paths) {
        if (type instanceof ParameterizedType container) {
            Type[] inner = container.getActualTypeArguments();
            outline(path + (inner.length == 1 ? "[]" : ".*"), inner[inner.length - 1], paths);
        } else if (type instanceof Class<?> plain && plain.isRecord()) {
            Stream.of(plain.getRecordComponents())
                    .forEach(part -> outline(path + "." + name(part), part.getGenericType(), paths));
        } else {
            paths.put(
                    path,
                    switch (type.getTypeName().replace("java.lang.", "").toLowerCase(Locale.ROOT)) {
                        case "long", "int", "integer" -> "integer";
                        case "double" -> "number";
                        case "boolean" -> "boolean";
                        case "string" -> "text";
                        default -> "any";
                    });
        }
    }
}
