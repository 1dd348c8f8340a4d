package checkrun.checks.parser;

import java.util.List;
import java.util.stream.Stream;

/** Turns a tool's output into facts. It knows a format and passes no judgement. */
@FunctionalInterface
public interface Parser {
    /** Facts take many times the memory of their text. */
    int MAX_LINES = 250_000;

    /**
     * Returns records, lists, maps and scalars. What the text does not state is null, never zero or empty.
     *
     * @throws UnreadableException if the text is not in this parser's format
     */
    Object parse(String text) throws UnreadableException;

    /** Whether the tool's evidence is on stderr too. */
    default boolean readsStderr() {
        return false;
    }

    /** The records that it returns; none if the text decides the shape. */
    default List<Class<?>> shapes() {
        return List.of();
    }

    /** As {@code reader}, which may also return a {@code shape}. */
    default Parser widened(Class<? extends Record> shape, Parser reader) {
        return new ShapedParser(
                reader,
                Stream.<Class<?>>concat(shapes().stream(), Stream.of(shape)).toList(),
                readsStderr());
    }

    /** The facts as plain data; see {@link Facts}. */
    default Object facts(String stdout, String stderr) throws UnreadableException {
        // Stdout goes last, so that a cut in its final line still shows.
        String text = readsStderr() && !stderr.isEmpty() ? stderr + "\n" + stdout : stdout;
        if (text.isBlank()) {
            throw new UnreadableException("it is empty");
        }
        if (text.lines().count() > MAX_LINES) {
            throw new UnreadableException("it is over the limit of " + MAX_LINES + " lines");
        }
        try {
            return Facts.plain(parse(Text.withoutEscapes(text)));
        } catch (Regex.TooCostlyException e) {
            throw new UnreadableException(String.valueOf(e.getMessage()));
        } catch (NumberFormatException e) {
            throw new UnreadableException("a number is malformed or out of range");
        }
    }

    static Parser of(Class<? extends Record> shape, Parser reader) {
        return new ShapedParser(reader, List.of(shape), false);
    }

    static Parser ofBothStreams(Parser parser) {
        return new ShapedParser(parser, parser.shapes(), true);
    }
}
