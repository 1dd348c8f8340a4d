package checkrun.input;

/** A place in a file, counted from 1. Line 0 means the whole file or a flag. */
public record Position(String file, int line, int column) {
    public static Position of(String origin) {
        return new Position(origin, 0, 0);
    }

    @Override
    public String toString() {
        return line == 0 ? file : file + ":" + line + ":" + column;
    }
}
