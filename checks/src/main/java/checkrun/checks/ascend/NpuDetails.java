package checkrun.checks.ascend;

import checkrun.checks.parser.UnreadableException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code npu-smi info -t ecc} and {@code -t hccs}, for one chip or several. */
public record NpuDetails(List<Chip> gpus) {
    /** @param lanes of each HCCS link */
    public record Chip(
            @Nullable Long index,
            @Nullable Long eccCorrectable,
            @Nullable Long eccUncorrectable,
            @Nullable String hccsHealth,
            @Nullable List<Long> lanes,
            @Nullable Long hccsRetries,
            @Nullable Long hccsErrors,
            String said) {}

    public static NpuDetails parse(String text) throws UnreadableException {
        List<Chip> chips = Answer.all(text).stream()
                .map(answer -> new Chip(
                        answer.index(),
                        answer.total("\\w+ single bit error count"),
                        answer.total("\\w+ double bit error count"),
                        answer.value("hccs health status"),
                        answer.numbers("hccs lane mode"),
                        answer.total("hccs retry count"),
                        answer.total("hccs error count"),
                        answer.said()))
                .toList();
        Chip first = chips.get(0);
        if (first.index() == null && first.eccUncorrectable() == null && first.hccsHealth() == null) {
            throw new UnreadableException("it states neither ECC counters nor the health of HCCS");
        }
        return new NpuDetails(chips);
    }
}
