package checkrun.shell;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a target could not clean up.
 *
 * @param confirmed whether the target answered at all
 * @param failedUndos exit codes by label; 124 stands for a timeout
 */
public record Leftovers(boolean confirmed, List<Long> survivors, Map<String, Integer> failedUndos, boolean workdir) {
    static final Leftovers UNCONFIRMED = new Leftovers(false, List.of(), Map.of(), false);

    static Leftovers read(String report, List<String> undoLabels) {
        List<Long> survivors = new ArrayList<>();
        Map<String, Integer> undos = new LinkedHashMap<>();
        for (String word : report.split(" ", -1)) {
            String[] parts = word.split(":", -1);
            if (parts[0].equals("alive")) {
                survivors.add(Long.valueOf(parts[1]));
            } else if (parts[0].equals("undo")) {
                undos.put(undoLabels.get(Integer.parseInt(parts[1]) - 1), Integer.valueOf(parts[2]));
            }
        }
        return new Leftovers(true, survivors, undos, report.endsWith("workdir"));
    }
}
