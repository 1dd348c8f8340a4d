package checkrun.checks.parser;

/** The text is not in the format that a parser reads. */
public final class UnreadableException extends Exception {
    public UnreadableException(String reason) {
        super(reason);
    }
}
