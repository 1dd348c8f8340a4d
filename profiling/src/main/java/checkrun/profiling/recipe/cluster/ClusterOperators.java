package checkrun.profiling.recipe.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import checkrun.profiling.ascend.AnalysisDb;
import checkrun.profiling.ascend.CommunicationJson;
import checkrun.profiling.ascend.Names;
import checkrun.profiling.capture.Journal;
import checkrun.profiling.file.JsonFile;
import checkrun.profiling.file.ProfileException;
import checkrun.profiling.recipe.communication.GroupMap;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Writes cluster_communication.json, which holds every rank's objects again, by operator. They come to gigabytes, so
 * only their places are kept, and their bytes are copied from the ranks' files a batch at a time.
 */
final class ClusterOperators {
    private static final long BATCH_BYTES = 32 << 20;

    /** The places of one operator's objects: a rank, an offset and a length for each. */
    private static final class Places {
        private long[] triples = new long[6];
        private int size;
        private long bytes;

        void add(int rank, long offset, int length) {
            if (size == triples.length) {
                triples = Arrays.copyOf(triples, size * 2);
            }
            triples[size++] = rank;
            triples[size++] = offset;
            triples[size++] = length;
            bytes += length;
        }
    }

    private final Map<CommunicationJson.Entry, Places> operators = new LinkedHashMap<>();
    private final Map<List<String>, Map<Integer, String>> totals = new HashMap<>();
    private final Map<Integer, Path> files = new HashMap<>();

    void add(OperatorIndex index) {
        int rank = index.rank().id();
        files.put(rank, index.rank().text(CommunicationJson.TIMES));
        index.slices()
                .forEach(slice -> operators
                        .computeIfAbsent(slice.entry(), key -> new Places())
                        .add(rank, slice.offset(), slice.length()));
        index.totals()
                .forEach((key, total) ->
                        totals.computeIfAbsent(key, absent -> new TreeMap<>()).put(rank, total.json()));
    }

    void write(GroupMap groups, OutputStream out, Journal journal) throws IOException {
        Map<AnalysisDb.Use, String> tuples = new HashMap<>();
        Map<String, Map<String, List<CommunicationJson.Entry>>> sorted = operators.keySet().stream()
                .collect(groupingBy(
                        entry -> tuples.computeIfAbsent(
                                new AnalysisDb.Use(entry.pointToPoint(), entry.group()),
                                use -> TextAnalysis.tuple(groups.seen(use.pointToPoint(), use.group()))),
                        LinkedHashMap::new,
                        groupingBy(CommunicationJson.Entry::step, LinkedHashMap::new, toList())));
        int done = 0;
        out.write('{');
        for (Map.Entry<String, Map<String, List<CommunicationJson.Entry>>> group : sorted.entrySet()) {
            journal.progress("writing groups", done, sorted.size());
            open(out, done++ > 0, group.getKey());
            int steps = 0;
            for (Map.Entry<String, List<CommunicationJson.Entry>> step :
                    group.getValue().entrySet()) {
                open(out, steps++ > 0, step.getKey());
                writeStep(step.getKey(), step.getValue(), out);
                out.write('}');
            }
            out.write('}');
        }
        out.write('}');
        journal.progress("writing groups", done, done);
    }

    private static void open(OutputStream out, boolean afterAnother, String key) throws IOException {
        out.write(((afterAnother ? ", " : "") + JsonFile.text(key) + ": {").getBytes(UTF_8));
    }

    private void writeStep(String step, List<CommunicationJson.Entry> entries, OutputStream out) throws IOException {
        int from = 0;
        while (from < entries.size()) {
            int to = from;
            for (long bytes = 0; to < entries.size() && bytes < BATCH_BYTES; to++) {
                bytes += places(entries.get(to)).bytes;
            }
            Map<Integer, Deque<byte[]>> objects = read(entries.subList(from, to));
            for (; from < to; from++) {
                open(
                        out,
                        from > 0,
                        entries.get(from).name() + "@" + entries.get(from).group());
                Places places = places(entries.get(from));
                for (int i = 0; i < places.size; i += 3) {
                    out.write(((i > 0 ? ", \"" : "\"") + places.triples[i] + "\": ").getBytes(UTF_8));
                    out.write(
                            requireNonNull(objects.get((int) places.triples[i])).remove());
                }
                out.write('}');
            }
        }
        for (String group :
                entries.stream().map(CommunicationJson.Entry::group).distinct().toList()) {
            open(out, true, Names.TOTAL + "@" + group);
            out.write(totals.getOrDefault(List.of(step, group), Map.of()).entrySet().stream()
                    .map(each -> "\"" + each.getKey() + "\": " + each.getValue())
                    .collect(joining(", ", "", "}"))
                    .getBytes(UTF_8));
        }
    }

    private Places places(CommunicationJson.Entry entry) {
        return requireNonNull(operators.get(entry));
    }

    /** Each rank's objects, in the order of the entries. */
    private Map<Integer, Deque<byte[]>> read(List<CommunicationJson.Entry> entries) {
        Map<Integer, List<long[]>> wanted = new HashMap<>();
        for (CommunicationJson.Entry entry : entries) {
            Places places = places(entry);
            for (int i = 0; i < places.size; i += 3) {
                wanted.computeIfAbsent((int) places.triples[i], key -> new ArrayList<>())
                        .add(Arrays.copyOfRange(places.triples, i + 1, i + 3));
            }
        }
        Map<Integer, Deque<byte[]>> objects = new HashMap<>();
        wanted.forEach((rank, slices) -> {
            Path path = requireNonNull(files.get(rank));
            try (FileChannel file = FileChannel.open(path)) {
                for (long[] slice : slices) {
                    ByteBuffer bytes = ByteBuffer.allocate((int) slice[1]);
                    while (bytes.hasRemaining() && file.read(bytes, slice[0] + bytes.position()) > 0) {
                        // A network file system may give a part at a time.
                    }
                    if (bytes.get(0) != '{' || bytes.get(bytes.limit() - 1) != '}') {
                        throw ProfileException.unusable(path, "it is compressed, or changed while it was read");
                    }
                    objects.computeIfAbsent(rank, key -> new ArrayDeque<>()).add(bytes.array());
                }
            } catch (IOException e) {
                throw ProfileException.unreadable(path, e);
            }
        });
        return objects;
    }
}
