package checkrun.shell;

/** A pipe was opened, but no shell answered on it. */
public final class NoShellException extends Exception {
    private final boolean timedOut;

    NoShellException(String output, boolean timedOut) {
        super(output);
        this.timedOut = timedOut;
    }

    /** What was printed in its place. */
    public String output() {
        return String.valueOf(getMessage());
    }

    public boolean timedOut() {
        return timedOut;
    }
}
