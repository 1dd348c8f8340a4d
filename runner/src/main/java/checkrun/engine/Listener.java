package checkrun.engine;

import checkrun.record.Status;

/** Is told how a run goes, from many threads. */
public interface Listener {
    void checkStarted(String host, String stage, String check);

    /** A line from a long command. */
    void progress(String host, String check, String line);

    void stageFinished(String host, String stage, Status status);
}
