package checkrun.profiling.capture;

/** Where an analysis tells of itself. It is called from several threads. */
public interface Journal {
    void progress(String work, int done, int total);

    void warn(String message);

    /** Data that should have been used was not: the results are incomplete. */
    void skip(String message);
}
