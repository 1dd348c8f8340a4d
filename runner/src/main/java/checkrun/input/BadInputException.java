package checkrun.input;

import java.util.List;

/** The user's files or flags are wrong, and nothing has run. */
public final class BadInputException extends Exception {
    private final List<String> errors;

    public BadInputException(List<String> errors) {
        super(String.join("\n", errors));
        this.errors = List.copyOf(errors);
    }

    public BadInputException(String error) {
        this(List.of(error));
    }

    public List<String> errors() {
        return errors;
    }
}
