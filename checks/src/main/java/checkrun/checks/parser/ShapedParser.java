package checkrun.checks.parser;

import java.util.List;

/** A reading function, with what is known of its input and its facts. */
record ShapedParser(Parser reader, List<Class<?>> shapes, boolean readsStderr) implements Parser {
    @Override
    public Object parse(String text) throws UnreadableException {
        return reader.parse(text);
    }
}
