package checkrun.profiling.verdict;

/** Why a rank is slow. */
public enum Cause {
    COMPUTE("slow compute"),
    CLOCK("lowered clock"),
    HOST("host stall"),
    COPY("slow copies"),
    LINK("slow link"),
    EXPERTS("uneven expert load"),
    UNKNOWN("unknown");

    private final String label;

    Cause(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }
}
