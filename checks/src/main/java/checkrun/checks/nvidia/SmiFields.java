package checkrun.checks.nvidia;

import checkrun.checks.parser.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One part of an {@code nvidia-smi -q} report, as paths such as {@code ecc_mode/current}. Leaf names repeat with
 * different meanings, so only whole paths are looked up.
 */
final class SmiFields {
    private static final Pattern NOT_A_WORD = Pattern.compile("[^a-z0-9]+");
    private static final Pattern NO_VALUE =
            Pattern.compile("(?i)\\[?(|N/A|Unknown Error|Not Supported|Not Found|GPU is lost|GPU requires reset"
                    + "|Insufficient Permissions|.*deprecated)]?");
    private static final Pattern INTEGER = Pattern.compile("^(-?\\d+)");
    private static final Pattern DECIMAL = Pattern.compile("^(-?\\d+(?:\\.\\d+)?)");

    private final List<Field> fields = new ArrayList<>();
    private final Map<String, String> stated = new HashMap<>();

    /** @param value as printed, which is empty for a heading */
    record Field(String path, String value) {}

    static String key(String name) {
        return NOT_A_WORD.matcher(name.strip().toLowerCase(Locale.ROOT)).replaceAll("_");
    }

    void add(String path, String value) {
        fields.add(new Field(path, value));
        if (!NO_VALUE.matcher(value).matches()) {
            stated.putIfAbsent(path, value);
        }
    }

    /** The fields whose path begins so, in order, with the rest of their path. */
    List<Field> under(String prefix) {
        return fields.stream()
                .filter(field -> field.path().startsWith(prefix))
                .map(field -> new Field(field.path().substring(prefix.length()), field.value()))
                .toList();
    }

    /** The value at the first of these paths that has one. */
    @Nullable
    String text(String... paths) {
        return Stream.of(paths)
                .map(stated::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    @Nullable
    Long integer(String... paths) {
        return Text.integer(INTEGER, text(paths));
    }

    @Nullable
    Double decimal(String... paths) {
        return Text.decimal(DECIMAL, text(paths));
    }

    @Nullable
    Boolean flag(String... paths) {
        return switch (String.valueOf(text(paths))) {
            case "Yes", "Enabled" -> Boolean.TRUE;
            case "No", "Disabled" -> Boolean.FALSE;
            default -> null;
        };
    }
}
