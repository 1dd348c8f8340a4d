package checkrun.profiling.output;

/** What tables are written as. */
public enum Export {
    DB,
    TEXT,
    /** The text files, and a Jupyter notebook that shows them. */
    NOTEBOOK
}
