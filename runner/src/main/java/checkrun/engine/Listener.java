package checkrun.engine;

import checkrun.record.Status;

/** Is told how a run goes, from many threads. */
public interface Listener {
    Listener SILENT = new Listener() {};

    default void checkStarted(String host, String stage, String check) {}

    /** A line from a long command. */
    default void progress(String host, String check, String line) {}

    default void stageFinished(String host, String stage, Status status) {}
}
