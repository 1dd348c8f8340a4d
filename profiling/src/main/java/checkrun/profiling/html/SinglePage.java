package checkrun.profiling.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import checkrun.profiling.file.Resource;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Packs a page's markup, style, scripts and data into one file, whose policy lets only that script run. */
public final class SinglePage {
    private SinglePage() {}

    /**
     * @param beside the class beside which page.html, page.css and the scripts lie
     * @param data JSON
     */
    public static String of(Class<?> beside, List<String> scripts, String data) {
        // One module, so that the parts share their names as if they had imported them.
        String script = Stream.concat(
                        Stream.of(Resource.text(SinglePage.class, "drawing.js")),
                        scripts.stream().map(name -> Resource.text(beside, name)))
                .collect(joining())
                .replaceAll("(?m)^import [^;]*;\n", "")
                .replaceAll("(?m)^export ", "");
        Map<String, String> parts = Map.of(
                "hash",
                hash(script),
                "script",
                script,
                "style",
                Resource.text(SinglePage.class, "base.css") + Resource.text(beside, "page.css"),
                // No name from a profile can then close the element that holds it.
                "data",
                data.replace("<", "\\u003c"));
        return Pattern.compile("@(hash|style|data|script)@")
                .matcher(Resource.text(beside, "page.html"))
                .replaceAll(part -> Matcher.quoteReplacement(parts.get(part.group(1))));
    }

    private static String hash(String script) {
        try {
            return Base64.getEncoder()
                    .encodeToString(MessageDigest.getInstance("SHA-256").digest(script.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
