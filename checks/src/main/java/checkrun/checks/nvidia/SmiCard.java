package checkrun.checks.nvidia;

import checkrun.checks.parser.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One card of {@link SmiQuery}. Each value is looked up under its names in the text and in the XML of several drivers.
 *
 * @param recovery what the driver says that the card needs, or "None"
 * @param reasons whether each reason for lower clocks is active, for those that are stated
 */
public record SmiCard(
        long index,
        @Nullable String address,
        @Nullable String model,
        @Nullable String bios,
        @Nullable String uuid,
        @Nullable String serial,
        @Nullable Long minor,
        @Nullable Boolean persistence,
        @Nullable Boolean mig,
        @Nullable String recovery,
        @Nullable Long totalMib,
        @Nullable Long usedMib,
        @Nullable Long utilization,
        Pcie pcie,
        Temperature temperature,
        Power power,
        Clocks clocks,
        Map<String, Boolean> reasons,
        SmiMemory memory,
        Fabric fabric,
        @Nullable List<Client> processes) {
    private static final Pattern REASON = Pattern.compile("(?:.*/)?(?:clocks_[a-z]+_reason_)?(?:gpu_)?(\\w+)$");
    private static final Pattern NUMBER = Pattern.compile("^(\\d+)");

    public record Pcie(
            @Nullable Long gen,
            @Nullable Long maxGen,
            @Nullable Long width,
            @Nullable Long maxWidth,
            @Nullable Long replays) {}

    /** In degrees Celsius. {@code margin} is "T.Limit": how far the card is below its highest operating temperature. */
    public record Temperature(
            @Nullable Long gpu,
            @Nullable Long margin,
            @Nullable Long max,
            @Nullable Long slowdown,
            @Nullable Long memory,
            @Nullable Long maxMemory) {}

    /** In watts. */
    public record Power(
            @Nullable Double draw,
            @Nullable Double limit,
            @Nullable Double defaultLimit) {}

    /** In MHz. */
    public record Clocks(
            @Nullable Long sm,
            @Nullable Long application,
            @Nullable Long defaultApplication) {}

    public record Fabric(
            @Nullable String state,
            @Nullable String status,
            @Nullable String health,
            @Nullable String bandwidth) {}

    public record Client(long pid, String name, @Nullable Long usedMib) {}

    static SmiCard of(long index, SmiFields card) {
        return new SmiCard(
                index,
                Text.pciAddress(card.text("id")),
                card.text("product_name"),
                card.text("vbios_version"),
                card.text("gpu_uuid", "uuid"),
                card.text("serial_number", "serial"),
                card.integer("minor_number"),
                card.flag("persistence_mode"),
                card.flag("mig_mode/current", "mig_mode/current_mig"),
                recovery(card),
                card.integer("fb_memory_usage/total"),
                card.integer("fb_memory_usage/used"),
                card.integer("utilization/gpu", "utilization/gpu_util"),
                pcie(card),
                temperature(card),
                power(card),
                new Clocks(
                        card.integer("clocks/sm", "clocks/sm_clock"),
                        card.integer("applications_clocks/graphics", "applications_clocks/graphics_clock"),
                        card.integer(
                                "default_applications_clocks/graphics", "default_applications_clocks/graphics_clock")),
                reasons(card),
                SmiMemory.of(card),
                new Fabric(
                        card.text("fabric/state"),
                        card.text("fabric/status"),
                        card.text("fabric/health/summary"),
                        card.text("fabric/health/bandwidth")),
                processes(card));
    }

    private static @Nullable String recovery(SmiFields card) {
        if (Boolean.TRUE.equals(card.flag("gpu_reset_status/drain_and_reset_recommended"))) {
            return "Drain and Reset";
        }
        Boolean reset = card.flag("gpu_reset_status/reset_required");
        // Such a card may give this answer in place of any value.
        if (Boolean.TRUE.equals(reset)
                || card.under("").stream().anyMatch(field -> field.value().contains("GPU requires reset"))) {
            return "Reset";
        }
        String action = card.text("gpu_recovery_action");
        return action == null && reset != null ? "None" : action;
    }

    private static Pcie pcie(SmiFields card) {
        String text = "pci/gpu_link_info/";
        String xml = "pci/pci_gpu_link_info/";
        return new Pcie(
                card.integer(text + "pcie_generation/current", xml + "pcie_gen/current_link_gen"),
                card.integer(text + "pcie_generation/max", xml + "pcie_gen/max_link_gen"),
                card.integer(text + "link_width/current", xml + "link_widths/current_link_width"),
                card.integer(text + "link_width/max", xml + "link_widths/max_link_width"),
                card.integer("pci/replays_since_reset", "pci/replay_counter"));
    }

    private static Temperature temperature(SmiFields card) {
        String in = "temperature/";
        return new Temperature(
                card.integer(in + "gpu_current_temp", in + "gpu_temp"),
                card.integer(in + "gpu_t_limit_temp", in + "gpu_current_t_limit_temp", in + "gpu_temp_tlimit"),
                card.integer(in + "gpu_max_operating_temp", in + "gpu_temp_max_gpu_threshold"),
                card.integer(in + "gpu_slowdown_temp", in + "gpu_temp_slow_threshold"),
                card.integer(in + "memory_current_temp", in + "memory_temp"),
                card.integer(in + "memory_max_operating_temp", in + "gpu_temp_max_mem_threshold"));
    }

    private static Power power(SmiFields card) {
        String in = card.under("gpu_power_readings/").isEmpty() ? "power_readings/" : "gpu_power_readings/";
        return new Power(
                card.decimal(
                        in + "power_draw",
                        in + "average_power_draw",
                        in + "instantaneous_power_draw",
                        in + "instant_power_draw"),
                card.decimal(in + "current_power_limit", in + "enforced_power_limit", in + "power_limit"),
                card.decimal(in + "default_power_limit"));
    }

    private static Map<String, Boolean> reasons(SmiFields card) {
        Map<String, Boolean> reasons = new LinkedHashMap<>();
        for (SmiFields.Field field : card.under("clocks_")) {
            String name = Text.find(REASON, field.path());
            if (name != null && (field.value().equals("Active") || field.value().equals("Not Active"))) {
                reasons.put(name, field.value().equals("Active"));
            }
        }
        return reasons;
    }

    private static @Nullable List<Client> processes(SmiFields card) {
        List<SmiFields.Field> fields = card.under("processes");
        if (fields.isEmpty() || !Set.of("", "None").contains(fields.get(0).value())) {
            return null;
        }
        List<Client> clients = new ArrayList<>();
        for (SmiFields.Field field : fields) {
            String key = field.path().substring(field.path().lastIndexOf('/') + 1);
            Long number = Text.integer(NUMBER, field.value());
            int last = clients.size() - 1;
            if (number != null && (key.equals("process_id") || key.equals("pid"))) {
                clients.add(new Client(number, "", null));
            } else if (last >= 0 && key.endsWith("name")) {
                clients.set(
                        last,
                        new Client(
                                clients.get(last).pid(),
                                field.value(),
                                clients.get(last).usedMib()));
            } else if (last >= 0 && key.startsWith("used_")) {
                clients.set(
                        last,
                        new Client(clients.get(last).pid(), clients.get(last).name(), number));
            }
        }
        return clients;
    }
}
