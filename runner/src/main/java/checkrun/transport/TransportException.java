package checkrun.transport;

/** The target could not be reached. */
public final class TransportException extends Exception {
    private final String advice;

    public TransportException(String reason, String advice) {
        super(reason);
        this.advice = advice;
    }

    public String reason() {
        return String.valueOf(getMessage());
    }

    public String advice() {
        return advice;
    }
}
