package checkrun.expression;

/** An expression has no value, most often because a fact is missing. It never means false. */
public final class EvaluationException extends RuntimeException {
    public EvaluationException(String message) {
        super(message, null, false, false);
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
