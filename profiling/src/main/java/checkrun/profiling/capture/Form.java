package checkrun.profiling.capture;

/** How a job's profiles are stored. */
public enum Form {
    ASCEND_DB("Ascend databases"),
    ASCEND_TEXT("Ascend text files"),
    KINETO("Kineto traces");

    private final String label;

    Form(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }
}
