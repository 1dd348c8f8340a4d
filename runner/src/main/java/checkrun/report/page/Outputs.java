package checkrun.report.page;

import static java.util.Objects.requireNonNullElse;

import checkrun.record.Evidence;
import checkrun.record.EvidenceFile;
import checkrun.record.Result;
import checkrun.record.RunRecord;
import checkrun.report.Cause;
import checkrun.text.Printable;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The raw output behind the findings, within a budget that keeps a large fleet's page usable. */
public final class Outputs {
    private static final int MAX_STREAM = 40_000;
    private static final int BUDGET = 3_000_000;

    /** What one command printed. The page holds each once, however many hosts printed it. */
    public record Block(int id, String command, String text) {}

    private final RunRecord record;
    private final EvidenceFile evidence;
    private final Map<List<String>, Block> blocks = new LinkedHashMap<>();
    private final Map<Result.Key, List<Block>> shown = new HashMap<>();
    private final Set<Integer> written = new HashSet<>();
    private long size;

    Outputs(RunRecord record, List<Cause> causes) throws IOException {
        this.record = record;
        this.evidence = new EvidenceFile(record);
        // Every cause has its first host before any has its second.
        List<List<List<Cause.Case>>> hosts = causes.stream()
                .map(cause -> List.copyOf(cause.cases().values()))
                .toList();
        int most = hosts.stream().mapToInt(List::size).max().orElse(0);
        for (int turn = 0; turn < most; turn++) {
            for (List<List<Cause.Case>> cause : hosts) {
                if (turn < cause.size() && size < (turn == 0 ? 3L * BUDGET : BUDGET)) {
                    cause.get(turn)
                            .forEach(found ->
                                    shown.computeIfAbsent(found.result().key(), key -> gather(found.result())));
                }
            }
        }
    }

    /** Null if there was no room for it. */
    public @Nullable List<Block> of(Result result) {
        return shown.get(result.key());
    }

    /** True once for each block: the page writes it there, and refers to it afterwards. */
    public boolean isFirst(Block block) {
        return written.add(block.id());
    }

    private List<Block> gather(Result result) {
        Result.Key key = result.key();
        Stream<Result.Key> own =
                Stream.concat(Stream.of(key), result.peers().stream().map(key::on));
        Stream<Result.Key> judged = record.header().basis().getOrDefault(result.check(), List.of()).stream()
                .map(check -> Result.Key.of(result.host(), check, null, null));
        List<EvidenceFile.Entry> entries = Stream.concat(own, judged)
                .flatMap(each -> evidence.of(each).values().stream())
                .toList();
        // The look at idle cards before a load matters only if nothing came after it.
        List<EvidenceFile.Entry> main = entries.stream()
                .filter(entry -> !entry.part().startsWith(Evidence.BEFORE_LOAD))
                .toList();
        size += requireNonNullElse(result.repeat(), "").length();
        return (main.isEmpty() ? entries : main)
                .stream().map(evidence::read).map(this::block).distinct().toList();
    }

    private Block block(Evidence output) {
        String text = Printable.clipped(output.stdout(), MAX_STREAM)
                + (output.stderr().isEmpty() ? "" : "\n[stderr]\n" + Printable.clipped(output.stderr(), MAX_STREAM));
        return blocks.computeIfAbsent(List.of(output.command(), text), same -> {
            size += text.length() + output.command().length();
            return new Block(blocks.size(), output.command(), text);
        });
    }
}
