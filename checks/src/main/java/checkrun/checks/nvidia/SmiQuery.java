package checkrun.checks.nvidia;

import static java.util.Objects.requireNonNullElse;

import checkrun.checks.parser.Text;
import checkrun.checks.parser.UnreadableException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * {@code nvidia-smi -q}, with or without {@code -x} and {@code -d}.
 *
 * @param lost the addresses of cards for which the report has an error in place of a block
 */
public record SmiQuery(
        @Nullable String driver,
        @Nullable String cuda,
        @Nullable Long attached,
        List<SmiCard> gpus,
        List<String> lost) {
    private static final Pattern VERSION = Pattern.compile("^(\\d[\\d.]*)");

    public static SmiQuery parse(String text) throws UnreadableException {
        SmiReport report = SmiReport.read(text);
        SmiFields head = report.head();
        List<SmiFields> cards = report.cards();
        if (cards.isEmpty()) {
            // People quote one card's memory sections without their heading.
            if (head.under("remapped_rows/").isEmpty()
                    && head.under("ecc_errors/").isEmpty()) {
                throw new UnreadableException("it has no GPU section");
            }
            cards = List.of(head);
        }
        List<String> lost = SmiError.LOST
                .matcher(text)
                .results()
                .map(line -> requireNonNullElse(Text.pciAddress(line.group()), "?"))
                .distinct()
                .toList();
        List<SmiCard> gpus = new ArrayList<>();
        for (SmiFields card : cards) {
            // The report states no index. Cards are numbered in bus order, the lost ones too.
            String address = requireNonNullElse(Text.pciAddress(card.text("id")), "");
            long lostBefore =
                    lost.stream().filter(other -> other.compareTo(address) < 0).count();
            gpus.add(SmiCard.of(gpus.size() + lostBefore, card));
        }
        return new SmiQuery(
                Text.find(VERSION, head.text("kmd_version", "driver_version")),
                Text.find(VERSION, head.text("cuda_umd_version", "cuda_version")),
                head.integer("attached_gpus"),
                gpus,
                lost);
    }
}
