package checkrun.checks.musa;

import checkrun.checks.parser.Text;
import checkrun.checks.parser.UnreadableException;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** {@code muMemcpyTest}. Only the line for a success is known from a capture. */
public record MemcpyTest(
        Set<Long> succeeded, Set<Long> failed, @Nullable String error) {
    private static final Pattern SUCCESS = Pattern.compile("\\bdevice\\s*(\\d+)\\s+SUCCESS\\b");
    private static final Pattern FAILURE = Pattern.compile(
            "\\bdevice\\s*(\\d+)\\b.{0,200}?(?:FAIL|ERROR|UNSUCCESS|NOT SUCCESS|(?i:failed))\\w*+(?!\\s*[:=]\\s*0\\b)");
    private static final Pattern API_ERROR = Pattern.compile("(Driver API error = \\d+)");

    public static MemcpyTest parse(String text) throws UnreadableException {
        MemcpyTest test = new MemcpyTest(devices(SUCCESS, text), devices(FAILURE, text), Text.find(API_ERROR, text));
        if (test.succeeded().isEmpty()
                && test.error() == null
                && (test.failed().isEmpty() || text.contains("SUCCESS"))) {
            throw new UnreadableException("it has no 'device N SUCCESS' line");
        }
        return test;
    }

    private static Set<Long> devices(Pattern pattern, String text) {
        return pattern.matcher(text)
                .results()
                .map(match -> Long.valueOf(match.group(1)))
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
