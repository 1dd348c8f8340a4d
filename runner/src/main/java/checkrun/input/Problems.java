package checkrun.input;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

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

    private final List<Problem> suspects = new ArrayList<>();

    public void error(Position at, String message) {
        errors.add(new Problem(at, message));
    }

    public void warning(Position at, String message) {
        warnings.add(new Problem(at, message));
    }

    /** Something that is harmless by itself, but the likely cause if its file turns out to have an error. */
    public void suspect(Position at, String message) {
        suspects.add(new Problem(at, message));
    }

    public int errorCount() {
        return errors.size();
    }

    public List<String> warnings() {
        return inFileOrder(warnings);
    }

    public void throwIfAny() throws BadInputException {
        if (!errors.isEmpty()) {
            Set<String> files = errors.stream().map(error -> error.at().file()).collect(Collectors.toSet());
            suspects.stream()
                    .filter(suspect -> files.contains(suspect.at().file()))
                    .forEach(errors::add);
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
