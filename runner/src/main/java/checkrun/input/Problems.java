package checkrun.input;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Collects errors so that the user sees all of them in one go. */
public final class Problems {
    private record Problem(Position at, String message) {
        @Override
        public String toString() {
            return at + ": " + message;
        }
    }

    private final Set<Problem> errors = new LinkedHashSet<>();
    private final Set<Problem> warnings = new LinkedHashSet<>();

    public void error(Position at, String message) {
        errors.add(new Problem(at, message));
    }

    public void warning(Position at, String message) {
        warnings.add(new Problem(at, message));
    }

    public int errorCount() {
        return errors.size();
    }

    public List<String> warnings() {
        return inFileOrder(warnings);
    }

    public void throwIfAny() throws BadInputException {
        if (!errors.isEmpty()) {
            throw new BadInputException(inFileOrder(errors));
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
