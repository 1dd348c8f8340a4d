package checkrun.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;

/** Appends to a run's folder as things happen, unbuffered, so that a killed run can still be reported. */
public final class RecordWriter implements AutoCloseable {
    static final String HEADER = "run.json";
    static final String RESULTS = "results.jsonl";
    static final String EVIDENCE = "evidence.jsonl";
    static final String END = "end.json";

    private final Path folder;
    private final OutputStream results;
    private final OutputStream evidence;

    public RecordWriter(Path logDir, RunHeader header) throws IOException {
        Files.createDirectories(logDir);
        folder = Files.createDirectory(
                logDir.resolve(header.id()),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        results = create(RESULTS);
        evidence = create(EVIDENCE);
        write(HEADER, Json.pretty(header));
    }

    public Path folder() {
        return folder;
    }

    /** @throws UncheckedIOException if the record cannot be written, which ends the run */
    public void add(Result result) {
        append(results, result);
    }

    /** @throws UncheckedIOException if the record cannot be written, which ends the run */
    public void add(Evidence output) {
        append(evidence, output);
    }

    public void end(boolean complete) throws IOException {
        write(END, Json.pretty(new RunEnd(Instant.now().toString(), complete)));
    }

    /** Adds a whole file, which appears complete or not at all. */
    public void write(String name, String text) throws IOException {
        try (OutputStream out = create(name + ".part")) {
            out.write(text.getBytes(UTF_8));
        }
        Files.move(folder.resolve(name + ".part"), folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    }

    private OutputStream create(String name) throws IOException {
        Path file = Files.createFile(
                folder.resolve(name),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        return Files.newOutputStream(file);
    }

    private void append(OutputStream out, Object value) {
        try {
            byte[] line = Json.line(value);
            synchronized (this) {
                out.write(line);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        results.close();
        evidence.close();
    }
}
