package checkrun.record;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The evidence of a record. A fleet's output may not fit in memory, so only its index is kept. */
public final class EvidenceFile {
    /** Where one piece of evidence lies. */
    public record Entry(Result.Key key, String part, List<Evidence.Side> sides, long offset, int length) {
        /** A team's output is kept under the member that ran the command. */
        public boolean involves(Set<String> hosts) {
            return hosts.contains(key.host()) || sides.stream().anyMatch(side -> hosts.contains(side.host()));
        }
    }

    private final Path file;
    private final List<Entry> entries = new ArrayList<>();
    private final Map<Result.Key, Map<String, Entry>> latest = new HashMap<>();

    public EvidenceFile(RunRecord record) throws IOException {
        this.file = record.folder().resolve(RecordWriter.EVIDENCE);
        Lines.read(file, (line, offset) -> add(Json.read(line, Evidence.class), offset, line.length));
    }

    private void add(Evidence evidence, long offset, int length) {
        Result.Key key = Result.Key.of(evidence.host(), evidence.check(), evidence.item(), evidence.round());
        Entry entry = new Entry(
                key,
                evidence.part(),
                evidence.call() == null ? List.of() : evidence.call().sides(),
                offset,
                length);
        entries.add(entry);
        Map<String, Entry> parts = latest.computeIfAbsent(key, same -> new LinkedHashMap<>());
        // Whatever follows a refused lock belongs to an attempt that got it.
        parts.remove(Evidence.LOCK);
        parts.put(evidence.part(), entry);
    }

    /** In the order in which it arrived, with every attempt. */
    public List<Entry> entries() {
        return entries;
    }

    /** By part, each from the last attempt that had it. */
    public Map<String, Entry> of(Result.Key key) {
        return latest.getOrDefault(key, Map.of());
    }

    /** @throws UncheckedIOException if the file has gone or changed */
    public Evidence read(Entry entry) {
        try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
            byte[] line = new byte[entry.length()];
            in.seek(entry.offset());
            in.readFully(line);
            return Json.read(line, Evidence.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
