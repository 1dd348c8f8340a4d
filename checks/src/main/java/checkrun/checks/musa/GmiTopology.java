package checkrun.checks.musa;

import checkrun.checks.parser.Text;
import checkrun.checks.parser.UnreadableException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code mthreads-gmi topo -m}. */
public record GmiTopology(List<Gpu> gpus, List<String> nics) {
    private static final Pattern GPU = Pattern.compile("GPU\\d+");
    private static final Pattern NIC_LEGEND = Pattern.compile("^(NIC\\d+)\\s*:\\s*(\\S+)$");
    private static final Pattern INTEGER = Pattern.compile("^(\\d+)$");

    /** @param paths how this card reaches each card, in index order: X, MT2, NODE and so on */
    public record Gpu(
            long index, List<String> paths, @Nullable Long numa) {}

    public static GmiTopology parse(String text) throws UnreadableException {
        List<List<String>> rows = Text.lines(text).stream().map(Text::words).toList();
        List<String> header = rows.stream()
                .filter(row -> row.get(0).equals("GPU0") && !row.contains("X"))
                .findFirst()
                .orElseThrow(() -> new UnreadableException("it has no header of GPU columns"));
        int cards = (int)
                header.stream().takeWhile(word -> GPU.matcher(word).matches()).count();
        Map<String, String> legend = new HashMap<>();
        Text.sections(Text.lines(text), NIC_LEGEND)
                .forEach(nic -> legend.put(nic.heading().group(1), nic.heading().group(2)));
        List<String> nics = header.stream()
                .skip(cards)
                .takeWhile(word -> !word.equals("CPU"))
                .map(word -> legend.getOrDefault(word, word))
                .toList();
        List<Gpu> gpus = new ArrayList<>();
        int numaColumn = 1 + cards + nics.size() + 1;
        for (List<String> row : rows) {
            if (GPU.matcher(row.get(0)).matches() && row.contains("X") && row.size() > cards) {
                // A long CPU list runs into the NUMA column, which then cannot be read.
                Long numa = row.size() > numaColumn ? Text.integer(INTEGER, row.get(numaColumn)) : null;
                gpus.add(new Gpu(Long.parseLong(row.get(0).substring(3)), row.subList(1, 1 + cards), numa));
            }
        }
        if (gpus.size() != cards) {
            throw new UnreadableException("it has " + gpus.size() + " rows for " + cards + " GPU columns");
        }
        return new GmiTopology(gpus, nics);
    }
}
