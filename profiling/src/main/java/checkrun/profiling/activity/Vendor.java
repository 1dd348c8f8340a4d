package checkrun.profiling.activity;

/** Whose cards the job ran on. */
public enum Vendor {
    ASCEND,
    NVIDIA,
    MUSA,
    AMD,
    /** The job ran on processors alone. */
    NONE
}
