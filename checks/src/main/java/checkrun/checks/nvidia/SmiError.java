package checkrun.checks.nvidia;

import checkrun.checks.parser.Parser;
import checkrun.checks.parser.Text;
import checkrun.checks.parser.UnreadableException;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The sentence that {@code nvidia-smi} prints, in any mode, in place of an answer. */
public record SmiError(
        String error,
        String message,
        @Nullable String address,
        @Nullable String nvml) {
    static final Pattern LOST = Pattern.compile("(?m)^.*Unable to determine the device handle.*$");

    private static final Map<String, Pattern> KINDS = new TreeMap<>(Map.of(
            "device-handle", LOST,
            "driver-not-loaded", Pattern.compile("(?m)^NVIDIA-SMI has failed.*"),
            "library-mismatch", Pattern.compile("(?m)^Failed to initialize NVML.*mismatch.*"),
            "library-missing", Pattern.compile("(?m)^NVIDIA-SMI couldn't find.*"),
            "no-devices", Pattern.compile("(?m)^No devices were found.*"),
            "nvml-init", Pattern.compile("(?m)^Failed to initialize NVML.*")));
    private static final Pattern NVML = Pattern.compile("NVML library version: *(\\S+)");

    /** Reads an answer with {@code parser}, or else the error that stands in its place. */
    static Parser or(Parser parser) {
        return parser.widened(SmiError.class, text -> {
            try {
                return parser.parse(text);
            } catch (UnreadableException e) {
                for (Map.Entry<String, Pattern> kind : KINDS.entrySet()) {
                    Matcher line = kind.getValue().matcher(text);
                    if (line.find()) {
                        return new SmiError(
                                kind.getKey(),
                                line.group().strip(),
                                Text.pciAddress(line.group()),
                                Text.find(NVML, text));
                    }
                }
                throw e;
            }
        });
    }
}
