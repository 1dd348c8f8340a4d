package checkrun.profiling.trace.collect;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A shell on the machine of the traced processes, in a private folder. When it is closed or abandoned, whoever provides
 * it ends all that it started, runs the undos and removes the folder. Its methods throw {@link ProfileException} if it is lost.
 */
public interface Machine extends AutoCloseable {
    record Result(int code, String out, String err) {}

    /** @param files text to write into the folder first, by name */
    Result run(String script, Map<String, String> files, Duration limit);

    /** It runs on beside later scripts. */
    void start(String script, Map<String, String> files);

    void undo(String script);

    @Override
    void close();

    default Result run(String script) {
        return run(script, Map.of(), Duration.ofMinutes(2));
    }

    static String quoted(String text) {
        return "'" + text.replace("'", "'\\''") + "'";
    }

    /** Shell lines that set each name, from names and values in turn. */
    static String settings(Object... namesAndValues) {
        return IntStream.range(0, namesAndValues.length / 2)
                .mapToObj(i -> namesAndValues[2 * i] + "=" + quoted(namesAndValues[2 * i + 1].toString()) + "\n")
                .collect(joining());
    }
}
