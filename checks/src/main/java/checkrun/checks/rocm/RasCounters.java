package checkrun.checks.rocm;

import checkrun.checks.parser.Text;
import checkrun.checks.parser.UnreadableException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The amdgpu driver's error files, as {@code grep -H .} prints them in the folder of PCI devices, then {@code end}. */
public record RasCounters(List<Card> cards) {
    private static final Pattern LINE = Pattern.compile("([^/]+)/([^:]+):(.*)");
    private static final Pattern BLOCK = Pattern.compile("ras/(?:aca_(\\w+)|(\\w+)_err_count)");
    private static final Pattern COUNT = Pattern.compile("(\\w+):\\s*(\\d+)");
    private static final Pattern MASK = Pattern.compile("mask:\\s*0x(\\p{XDigit}+)");
    private static final Pattern PAGE = Pattern.compile(":\\s*([A-Z])$");

    /**
     * @param counts by block and kind, as "umc ce", and "pcie replays"
     * @param ecc whether the memory controller is among the enabled blocks
     * @param pages the flag of each bad page: R is retired, P pending and F failed
     */
    public record Card(
            String address,
            Map<String, Long> counts,
            @Nullable Boolean ecc,
            List<String> pages) {}

    public static RasCounters parse(String text) throws UnreadableException {
        List<String> lines = Text.lines(text);
        if (lines.isEmpty() || !lines.get(lines.size() - 1).equals("end")) {
            throw new UnreadableException("its last line is not 'end'");
        }
        Map<String, List<Matcher>> byCard = new TreeMap<>();
        for (String line : lines.subList(0, lines.size() - 1)) {
            Matcher parts = LINE.matcher(line);
            if (!parts.matches()) {
                throw new UnreadableException("a line is not DEVICE/FILE:value: " + line);
            }
            byCard.computeIfAbsent(parts.group(1), address -> new ArrayList<>()).add(parts);
        }
        return new RasCounters(byCard.entrySet().stream()
                .map(card -> card(card.getKey(), card.getValue()))
                .toList());
    }

    private static Card card(String address, List<Matcher> lines) {
        Map<String, Long> counts = new TreeMap<>();
        List<String> pages = new ArrayList<>();
        Boolean ecc = null;
        for (Matcher line : lines) {
            String file = line.group(2);
            String value = line.group(3).strip();
            Matcher block = BLOCK.matcher(file);
            Matcher count = COUNT.matcher(value);
            String mask = Text.find(MASK, value);
            String flag = Text.find(PAGE, value);
            if (block.matches() && count.matches()) {
                String name = block.group(1) == null ? block.group(2) : block.group(1);
                counts.merge(name + " " + count.group(1), Long.valueOf(count.group(2)), Math::max);
            } else if (file.equals("pcie_replay_count") && value.matches("\\d{1,18}")) {
                counts.put("pcie replays", Long.valueOf(value));
            } else if (file.equals("ras/features") && mask != null) {
                ecc = (Long.parseUnsignedLong(mask, 16) & 1) == 1;
            } else if (file.equals("ras/gpu_vram_bad_pages") && flag != null) {
                pages.add(flag);
            }
        }
        return new Card(address, counts, ecc, pages);
    }
}
