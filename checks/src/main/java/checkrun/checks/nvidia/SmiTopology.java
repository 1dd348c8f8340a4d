package checkrun.checks.nvidia;

import checkrun.checks.parser.Text;
import checkrun.checks.parser.UnreadableException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code nvidia-smi topo -m}. The matrix of {@code topo -p2p} has the same shape, with other words in its cells. */
public record SmiTopology(List<Gpu> gpus, List<String> nics) {
    private static final Pattern GPU = Pattern.compile("GPU\\d+");
    private static final Pattern NIC_LEGEND = Pattern.compile("^(NIC\\d+) *: *(\\S+)$");
    private static final Pattern INTEGER = Pattern.compile("^(\\d+)$");

    /** @param paths how this card reaches each of the others: NV18, PIX, SYS and so on */
    public record Gpu(
            long index,
            List<String> paths,
            List<String> nicPaths,
            @Nullable Long numa) {}

    public static SmiTopology parse(String text) throws UnreadableException {
        List<String> lines = Text.lines(text);
        List<List<String>> rows = lines.stream()
                .map(Text::words)
                .filter(row -> GPU.matcher(row.get(0)).matches())
                .toList();
        if (rows.isEmpty() || rows.get(0).contains("X")) {
            throw new UnreadableException("it has no header of GPU columns");
        }
        List<String> columns =
                rows.get(0).stream().takeWhile(word -> !word.equals("CPU")).toList();
        int cards = (int) columns.stream().takeWhile(GPU.asMatchPredicate()).count();
        List<Gpu> gpus = new ArrayList<>();
        for (List<String> row : rows.subList(1, rows.size())) {
            if (row.size() > columns.size()) {
                int numa = columns.size() + 2;
                gpus.add(new Gpu(
                        Long.parseLong(row.get(0).substring(3)),
                        row.subList(1, 1 + cards).stream()
                                .filter(path -> !path.equals("X"))
                                .toList(),
                        row.subList(1 + cards, 1 + columns.size()),
                        row.size() > numa ? Text.integer(INTEGER, row.get(numa)) : null));
            }
        }
        if (gpus.size() != cards) {
            throw new UnreadableException("it has " + gpus.size() + " whole rows for " + cards + " GPU columns");
        }
        Map<String, String> legend = new HashMap<>();
        Text.sections(lines, NIC_LEGEND)
                .forEach(nic -> legend.put(nic.heading().group(1), nic.heading().group(2)));
        return new SmiTopology(
                gpus,
                columns.stream()
                        .skip(cards)
                        .map(nic -> legend.getOrDefault(nic, nic))
                        .toList());
    }
}
