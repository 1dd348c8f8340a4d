package checkrun.shell;

/** What a caller does while it waits for a command. */
@FunctionalInterface
public interface Watch {
    /** For clean-up, which nothing may cancel. */
    Watch PATIENT = () -> false;

    /** Asked ten times a second; true stops the command. */
    boolean cancelled();

    /** The latest line that the command printed. */
    default void progress(String line) {}
}
