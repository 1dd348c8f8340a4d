package checkrun.engine;

/** A replay needs output that its record does not have. */
final class UnrecordedException extends RuntimeException {
    UnrecordedException(String reason) {
        super(reason);
    }

    Outcome outcome() {
        Outcome outcome =
                Outcome.of(Troubles.unrecorded(String.valueOf(getMessage()))).firm();
        outcome.unrecorded = true;
        return outcome;
    }
}
