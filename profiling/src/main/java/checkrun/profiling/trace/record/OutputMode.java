package checkrun.profiling.trace.record;

/** Which events a trace keeps. Its statistics always count them all. */
public enum OutputMode {
    FULL,
    /** None. */
    DETECT,
    /** One in twenty, and the long ones. */
    HYBRID
}
