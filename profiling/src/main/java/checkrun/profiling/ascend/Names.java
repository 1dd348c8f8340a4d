package checkrun.profiling.ascend;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** How operators, groups and steps are named. */
public final class Names {
    public static final String TOTAL = "Total Op Info";

    private Names() {}

    /** The JSON files and analysis.db know a group by this hash of its id. */
    public static String hash(String groupId) {
        int high = 0;
        int low = 0;
        for (int c : groupId.codePoints().toArray()) {
            high = high * 29 + c;
            low = low * 131 + c;
        }
        return Long.toUnsignedString((long) high << 32 | Integer.toUnsignedLong(low));
    }

    /** The three digits that stand for the group in its operators' names. */
    public static String shortHash(String groupId) {
        String padded = "00" + hash(groupId);
        return padded.substring(padded.length() - 3);
    }

    public static boolean isPointToPoint(String operator) {
        String lower = operator.toLowerCase(Locale.ROOT);
        return lower.contains("send") || lower.contains("receive") || lower.contains("recv");
    }

    /** A send and its receive have different names, unlike the two ends of a batchSendRecv. */
    public static boolean isOneSided(String operator) {
        return operator.contains("send") || operator.contains("receive");
    }

    /** "allreduce" of "hcom_allReduce__865_0_1", and of "allreduce-total". */
    public static String kind(String name) {
        int start = name.startsWith("hcom_") ? 5 : 0;
        int end = start;
        while (end < name.length() && name.charAt(end) != '_' && name.charAt(end) != '-') {
            end++;
        }
        return name.substring(start, end).toLowerCase(Locale.ROOT);
    }

    /** Whether a mark's message names a pass of the pipeline. */
    public static boolean isPass(String message) {
        String lower = message.toLowerCase(Locale.ROOT);
        return lower.contains("forward") || lower.contains("backward") || lower.contains("weightgradstore_pop");
    }

    /** "13" of "step13". */
    public static String step(String label) {
        return label.startsWith("step") ? label.substring(4) : label;
    }

    /** Bytes in an element of an HCCL data type; 0 if it has no size. */
    public static int elementBytes(String type) {
        String bits = type.replaceAll("\\D", "");
        return bits.matches("8|16|32|64|128") ? Integer.parseInt(bits) / 8 : 0;
    }

    /** The rows that a GroupedMatmul is given. Its last two inputs are the weights and the group list. */
    public static long tokens(String inputShapes) {
        List<String> tensors = Arrays.stream(inputShapes.replace("\"", "").split(";"))
                .filter(each -> !each.isBlank())
                .toList();
        return tensors.stream()
                .limit(Math.max(0, tensors.size() - 2))
                .map(tensor -> tensor.split(",", -1)[0].strip())
                .filter(first -> first.matches("\\d{1,15}"))
                .mapToLong(Long::parseLong)
                .sum();
    }
}
