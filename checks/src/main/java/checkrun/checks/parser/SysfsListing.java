package checkrun.checks.parser;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lines of {@code DEVICE/FILE:value}, as {@code grep .} prints them, and a last line {@code end}. */
public final class SysfsListing {
    private static final Pattern LINE = Pattern.compile("([^/]+)/([^:]+):?(.*)");

    private SysfsListing() {}

    /** The values by device and file. */
    public static Map<String, Map<String, String>> read(String text) throws UnreadableException {
        List<String> lines = Text.lines(text);
        if (lines.isEmpty() || !lines.get(lines.size() - 1).equals("end")) {
            throw new UnreadableException("its last line is not 'end'");
        }
        Map<String, Map<String, String>> devices = new TreeMap<>();
        for (String line : lines.subList(0, lines.size() - 1)) {
            Matcher matcher = LINE.matcher(line);
            if (!matcher.matches()) {
                throw new UnreadableException("a line is not DEVICE/FILE:value: " + line);
            }
            devices.computeIfAbsent(matcher.group(1), device -> new LinkedHashMap<>())
                    .put(matcher.group(2), matcher.group(3).strip());
        }
        return devices;
    }
}
