package checkrun.profiling.kineto;

import checkrun.profiling.file.ChromeTrace;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A communication event, before its step is known.
 *
 * @param correlation that of its launch, or -1
 */
record Exchange(String group, String kind, long bytes, long correlation, long start, long end) {
    static final String SEND_RECEIVE = "sendrecv";
    static final String GROUP = "Process Group Name";
    static final List<String> ARGUMENTS = List.of(
            GROUP, "Process Group Ranks", "Process Group Description", "Collective name", "In msg nelems", "dtype");

    private static final Pattern KERNEL = Pattern.compile("[nmr]ccl\\w*?Kernel_([A-Za-z]+)");

    static Exchange of(ChromeTrace.Event event) {
        String kind = event.argument("Collective name").text();
        if (kind.isEmpty()) {
            Matcher kernel = KERNEL.matcher(event.name());
            kind = kernel.find()
                    ? kernel.group(1)
                    : event.name()
                            .replace("(anonymous namespace)", "")
                            .replaceFirst("[(<].*", "")
                            .replaceFirst(".*[: ]", "");
        }
        return new Exchange(
                event.argument(GROUP).text().intern(),
                kind.replace("_", "").toLowerCase(Locale.ROOT).intern(),
                event.argument("In msg nelems").whole(0)
                        * elementBytes(event.argument("dtype").text()),
                event.argument("correlation").whole(-1),
                event.start(),
                event.end());
    }

    Exchange onHost() {
        return new Exchange(group, "host" + kind, bytes, correlation, start, end);
    }

    private static int elementBytes(String type) {
        return switch (type) {
            case "Double", "Long" -> 8;
            case "Float", "Int" -> 4;
            case "Half", "BFloat16", "Short" -> 2;
            default -> 1;
        };
    }
}
