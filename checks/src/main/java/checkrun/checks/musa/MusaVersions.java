package checkrun.checks.musa;

import checkrun.checks.parser.Text;
import checkrun.checks.parser.UnreadableException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * {@code musa_runtime_version} and {@code musa_version_query}: named JSON objects, which as a whole are not JSON.
 *
 * @param version that of the block musa_runtime, as is {@code commit}; other blocks have commit ids of their own
 */
public record MusaVersions(
        @Nullable String version, @Nullable String commit, Map<String, Map<String, String>> components) {
    private static final Pattern NAME = Pattern.compile("^([A-Za-z][\\w.+ -]*):\\s*\\{?$");
    private static final Pattern MEMBER = Pattern.compile("^\"([^\"]+)\"\\s*:\\s*\"([^\"]*)\"");

    public static MusaVersions parse(String text) throws UnreadableException {
        Map<String, Map<String, String>> components = new LinkedHashMap<>();
        for (Text.Section block : Text.sections(Text.lines(text), NAME)) {
            Map<String, String> members = new LinkedHashMap<>();
            Text.sections(block.lines(), MEMBER)
                    .forEach(member -> members.put(
                            member.heading().group(1), member.heading().group(2)));
            components.put(block.heading().group(1), members);
        }
        Map<String, String> runtime = components.getOrDefault("musa_runtime", Map.of());
        if (runtime.isEmpty()) {
            throw new UnreadableException("it has no 'musa_runtime:' block");
        }
        return new MusaVersions(Text.stated(runtime.get("version")), Text.stated(runtime.get("commit id")), components);
    }
}
