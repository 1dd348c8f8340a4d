package checkrun.shell;

import checkrun.text.ShellWords;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A command to run.
 *
 * @param files contents by name, written to the work folder first
 * @param timeout zero for none
 */
public record Request(
        String command, Map<String, String> env, Map<String, String> files, boolean usesWorkdir, Duration timeout) {
    public static Request of(String command, Duration timeout) {
        return new Request(command, Map.of(), Map.of(), false, timeout);
    }

    /** The timeout for the agent, which must not act before it. */
    String seconds() {
        return String.valueOf((timeout.toMillis() + 999) / 1000);
    }

    /** Shell lines that create the work folder and the files. */
    public List<String> preparation(String workdir) {
        List<String> lines = new ArrayList<>();
        if (usesWorkdir) {
            String folder = ShellWords.word(workdir);
            lines.add("[ -d " + folder + " ] || mkdir -m 700 " + folder);
        }
        files.forEach((name, content) -> lines.add(printing(content) + " > " + ShellWords.word(workdir + "/" + name)));
        return lines;
    }

    // Line by line where it can be, so that the command still works when a report has indented it.
    private static String printing(String content) {
        return content.endsWith("\n")
                ? "printf '%s\\n' "
                        + ShellWords.line(List.of(
                                content.substring(0, content.length() - 1).split("\n", -1)))
                : "printf %s " + ShellWords.quoted(content);
    }

    public static List<String> assignments(Map<String, String> env) {
        return env.entrySet().stream()
                .map(entry -> entry.getKey() + "=" + ShellWords.word(entry.getValue()))
                .toList();
    }
}
