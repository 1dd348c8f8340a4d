package checkrun.record;

import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The playbook as it was run, so that a replay needs no other file.
 *
 * @param root the key in {@code files} of the playbook that was named
 * @param prologue the built-in parts that flags put before it
 * @param hostStagesOnly whether the stages that need other hosts were dropped, as the wrapper does
 * @param leftOut the checks that flags left out
 * @param otherCards the devices that belonged to other jobs
 * @param files the text of each source, by its path or its name as a built-in
 */
public record Recipe(
        String root,
        List<String> prologue,
        boolean hostStagesOnly,
        List<String> leftOut,
        List<String> otherCards,
        Map<String, String> files) {
    public Recipe {
        List.of(root, prologue, leftOut, otherCards, files).forEach(Objects::requireNonNull);
    }
}
