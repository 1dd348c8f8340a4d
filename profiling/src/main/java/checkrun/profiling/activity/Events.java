package checkrun.profiling.activity;

/** Receives one rank's events. */
public interface Events {
    enum Lane {
        FRAMEWORK,
        RUNTIME,
        /** A marked forward or backward pass, in the device's time. */
        PASS,
        COMPUTE,
        COPY,
        COMMUNICATION
    }

    void event(Lane lane, String name, long start, long end);

    /** The rows given to an expert's kernel. */
    void tokens(long time, long count);

    void clock(long time, long megahertz);
}
