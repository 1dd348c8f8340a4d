package checkrun.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Adds a playbook's folders to PATH or LD_LIBRARY_PATH. */
final class SearchPath {
    private static final Set<String> SYSTEM =
            Set.of("/usr/local/sbin", "/usr/local/bin", "/usr/sbin", "/usr/bin", "/sbin", "/bin");

    private SearchPath() {}

    /** What the user set up stays first; an image's own tools come before the distribution's. */
    static String extend(String current, List<String> folders) {
        List<String> path = new ArrayList<>(current.isEmpty() ? List.of() : List.of(current.split(":", -1)));
        for (String folder : folders) {
            if (!path.contains(folder)) {
                int own = (int) path.stream()
                        .takeWhile(entry -> !SYSTEM.contains(entry))
                        .count();
                path.add(SYSTEM.contains(folder) ? path.size() : own, folder);
            }
        }
        return String.join(":", path);
    }
}
