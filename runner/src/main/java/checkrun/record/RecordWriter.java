package checkrun.record;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Appends to a run's folder as things happen, unbuffered, so that a killed run can still be reported. */
public final class RecordWriter implements AutoCloseable {
    static final String HEADER = "run.json";
    static final String RESULTS = "results.jsonl";
    static final String EVIDENCE = "evidence.jsonl";
    static final String END = "end.json";
    static final String TRIALS = "trials.jsonl";
    static final String RULINGS = "rulings.jsonl";
    static final String VERDICT = "result.json";
    static final String RECIPE = "playbook.json";

    private final Path folder;
    private final OutputStream results;
    private final OutputStream evidence;
    private final OutputStream trials;
    private final OutputStream rulings;
    private final AtomicInteger count = new AtomicInteger();
    private @Nullable IOException failure;

    public RecordWriter(Path logDir, RunHeader header, @Nullable Recipe recipe) throws IOException {
        Files.createDirectories(logDir);
        // The folder gets its name only when it can be read, whenever the run is killed.
        Path draft = Files.createDirectory(
                logDir.resolve("." + header.id() + ".part"),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        try {
            results = create(draft.resolve(RESULTS));
            evidence = create(draft.resolve(EVIDENCE));
            trials = create(draft.resolve(TRIALS));
            rulings = create(draft.resolve(RULINGS));
            write(draft.resolve(HEADER), header);
            if (recipe != null) {
                write(draft.resolve(RECIPE), recipe);
            }
            folder = Files.move(draft, logDir.resolve(header.id()));
        } catch (IOException e) {
            for (String name : List.of(RESULTS, EVIDENCE, TRIALS, RULINGS, HEADER, RECIPE, "")) {
                Files.deleteIfExists(draft.resolve(name));
            }
            throw e;
        }
    }

    public Path folder() {
        return folder;
    }

    /** @throws UncheckedIOException if the record cannot be written, which ends the run */
    public void add(Result result) {
        append(results, result);
        count.incrementAndGet();
    }

    /** @throws UncheckedIOException if the record cannot be written, which ends the run */
    public void add(Evidence output) {
        append(evidence, output);
    }

    /** @throws UncheckedIOException if the record cannot be written, which ends the run */
    public void add(Inquiry inquiry) {
        inquiry.trials().forEach(trial -> append(trials, trial));
        inquiry.rulings().forEach(ruling -> append(rulings, ruling));
    }

    /** Closes the run, and returns it as read back. */
    public RunRecord end(boolean complete) throws IOException {
        return end(Instant.now().toString(), complete);
    }

    public RunRecord end(String finished, boolean complete) throws IOException {
        write(END, new RunEnd(finished, complete, count.get()));
        RunRecord record = RunRecord.read(folder);
        write(VERDICT, Verdict.of(record));
        return record;
    }

    /** Adds a whole file, which appears complete or not at all. */
    private void write(String name, Object value) throws IOException {
        write(folder.resolve(name + ".part"), value);
        Files.move(folder.resolve(name + ".part"), folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    }

    private static void write(Path file, Object value) throws IOException {
        try (OutputStream out = create(file)) {
            Json.pretty(value, out);
        }
    }

    private static OutputStream create(Path file) throws IOException {
        Files.createFile(file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        return Files.newOutputStream(file);
    }

    private void append(OutputStream out, Object value) {
        try {
            appendLine(out, Json.line(value));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A failed write may leave half a line, which readers allow only at the end, so nothing follows one. */
    private synchronized void appendLine(OutputStream out, byte[] line) throws IOException {
        if (failure != null) {
            throw failure;
        }
        try {
            out.write(line);
        } catch (IOException e) {
            failure = e;
            throw e;
        }
    }

    @Override
    public void close() throws IOException {
        results.close();
        evidence.close();
        trials.close();
        rulings.close();
    }
}
