package checkrun.checks.nvidia;

import static java.util.Objects.requireNonNullElse;

import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A card's ECC state. Pages are retired before Ampere, and rows are remapped from it.
 *
 * @param corrected since the driver was loaded, like {@code uncorrected}; the lifetime counts outlast it
 */
public record SmiMemory(
        @Nullable Boolean ecc,
        @Nullable Boolean eccPending,
        @Nullable Long corrected,
        @Nullable Long uncorrected,
        @Nullable Long lifetimeCorrected,
        @Nullable Long lifetimeUncorrected,
        @Nullable Boolean sramThresholdExceeded,
        @Nullable Boolean unrepairable,
        @Nullable Boolean channelRepairPending,
        @Nullable Boolean tpcRepairPending,
        @Nullable Long remappedCorrectable,
        @Nullable Long remappedUncorrectable,
        @Nullable Boolean remapPending,
        @Nullable Boolean remapFailed,
        @Nullable Long banksWithoutSpare,
        @Nullable Long retiredSingleBit,
        @Nullable Long retiredDoubleBit,
        @Nullable Boolean retirementPending) {
    private static final Pattern CORRECTED = Pattern.compile("single_bit/total|[a-z]+_correctable\\w*");
    private static final Pattern UNCORRECTED = Pattern.compile("double_bit/total|[a-z]+_uncorrectable\\w*");

    static SmiMemory of(SmiFields card) {
        String ecc = "ecc_errors/";
        String rows = "remapped_rows/";
        String pages = "retired_pages/";
        return new SmiMemory(
                card.flag("ecc_mode/current", "ecc_mode/current_ecc"),
                card.flag("ecc_mode/pending", "ecc_mode/pending_ecc"),
                total(card, ecc + "volatile/", CORRECTED),
                total(card, ecc + "volatile/", UNCORRECTED),
                total(card, ecc + "aggregate/", CORRECTED),
                total(card, ecc + "aggregate/", UNCORRECTED),
                card.flag(ecc + "aggregate/sram_threshold_exceeded"),
                card.flag(ecc + "unrepairable_memory"),
                card.flag(ecc + "channel_repair_pending"),
                card.flag(ecc + "tpc_repair_pending"),
                card.integer(rows + "correctable_error", rows + "remapped_row_corr"),
                card.integer(rows + "uncorrectable_error", rows + "remapped_row_unc"),
                card.flag(rows + "pending", rows + "remapped_row_pending"),
                card.flag(rows + "remapping_failure_occurred", rows + "remapped_row_failure"),
                card.integer(
                        rows + "bank_remap_availability_histogram/none",
                        rows + "row_remapper_histogram/row_remapper_histogram_none"),
                card.integer(pages + "single_bit_ecc", pages + "multiple_single_bit_retirement/retired_count"),
                card.integer(pages + "double_bit_ecc", pages + "double_bit_retirement/retired_count"),
                card.flag(
                        pages + "pending_page_blacklist",
                        pages + "pending",
                        pages + "pending_retirement",
                        pages + "pending_blacklist"));
    }

    /** Some cards protect only their DRAM. Without that count, zeros elsewhere are no total. */
    private static @Nullable Long total(SmiFields card, String section, Pattern counters) {
        Long total = null;
        boolean dramUnstated = false;
        for (SmiFields.Field field : card.under(section)) {
            if (counters.matcher(field.path()).matches()) {
                Long count = card.integer(section + field.path());
                if (count != null) {
                    total = count + requireNonNullElse(total, 0L);
                }
                dramUnstated |= count == null && field.path().startsWith("dram");
            }
        }
        return dramUnstated && Objects.equals(total, 0L) ? null : total;
    }
}
