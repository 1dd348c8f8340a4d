package checkrun.input;

import checkrun.text.Printable;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Collects errors so that the user sees all of them in one go. */
public final class Problems {
    private static final int MAX_ERRORS = 200;

    private record Problem(Position at, String message) {
        @Override
        public String toString() {
            return at + ": " + Printable.shorten(message, 2000);
        }
    }

    private final Set<Problem> errors = new LinkedHashSet<>();
    private final Set<Problem> warnings = new LinkedHashSet<>();

    private int dropped;

    public void error(Position at, String message) {
        if (errors.size() < MAX_ERRORS) {
            errors.add(new Problem(at, message));
        } else {
            dropped++;
        }
    }

    public void warning(Position at, String message) {
        warnings.add(new Problem(at, message));
    }

    /** Whether no more errors will be shown, so that looking for them is pointless. */
    public boolean isFull() {
        return dropped > 0;
    }

    public int errorCount() {
        return errors.size() + dropped;
    }

    public List<String> warnings() {
        return inFileOrder(warnings);
    }

    public void throwIfAny() throws BadInputException {
        if (!errors.isEmpty()) {
            Stream<String> rest =
                    dropped == 0 ? Stream.of() : Stream.of("only the first " + MAX_ERRORS + " errors are shown");
            throw new BadInputException(
                    Stream.concat(inFileOrder(errors).stream(), rest).toList());
        }
    }

    private static List<String> inFileOrder(Set<Problem> problems) {
        List<String> files =
                problems.stream().map(problem -> problem.at().file()).distinct().toList();
        return problems.stream()
                .sorted(Comparator.<Problem>comparingInt(
                                problem -> files.indexOf(problem.at().file()))
                        .thenComparingInt(problem -> problem.at().line())
                        .thenComparingInt(problem -> problem.at().column()))
                .map(Problem::toString)
                .toList();
    }
}
