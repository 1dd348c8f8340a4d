package checkrun.report;

import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.input.Source;
import checkrun.record.RunRecord;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A file that is replaced in one step, so that a reader never sees half of it. */
public record WholeFile(Path path) {
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    public void verify(Position at, Problems problems) {
        Path folder = real().getParent();
        if (folder == null || Files.isDirectory(path)) {
            problems.error(at, path + " is a folder");
        } else if (isSpecial(path)) {
            if (!Files.isWritable(path)) {
                problems.error(at, "cannot write " + path);
            }
        } else if (!Files.isDirectory(folder)) {
            problems.error(at, "there is no folder " + folder);
        } else if (RunRecord.isAt(folder)
                && RunRecord.FILES.contains(real().getFileName().toString())) {
            problems.error(at, path + " is a part of a run's record");
        } else {
            // Permissions say nothing of a read-only mount, /proc or a name that is too long.
            try {
                Files.delete(Files.createFile(draft()));
                Files.readAttributes(path, "size", LinkOption.NOFOLLOW_LINKS);
            } catch (IOException e) {
                if (!(e instanceof NoSuchFileException missing
                        && path.toString().equals(missing.getFile()))) {
                    problems.error(at, "cannot write " + path + ": " + Source.reason(e));
                }
            }
        }
    }

    /** @param mode for a new file; null for the umask's. An old file keeps its own. */
    public void write(Content content, @Nullable String mode) throws IOException {
        if (isSpecial(path)) {
            try (OutputStream out = Files.newOutputStream(path, StandardOpenOption.APPEND)) {
                content.writeTo(out);
            }
            return;
        }
        Path draft = draft();
        try {
            try (OutputStream out =
                    new BufferedOutputStream(Files.newOutputStream(draft, StandardOpenOption.CREATE_NEW))) {
                if (Files.exists(path)) {
                    Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(path));
                } else if (mode != null) {
                    Files.setPosixFilePermissions(draft, PosixFilePermissions.fromString(mode));
                }
                content.writeTo(out);
            }
            Files.move(draft, real(), StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private Path draft() {
        return real().resolveSibling("." + UUID.randomUUID() + ".part");
    }

    /** A link stays, and what it points to is replaced. */
    private Path real() {
        try {
            return path.toRealPath();
        } catch (IOException e) {
            return path.toAbsolutePath();
        }
    }

    // /dev/stdout or a pipe must be written to, not replaced.
    static boolean isSpecial(Path path) {
        return Files.exists(path)
                && (!Files.isRegularFile(path) || path.toString().matches("/dev/(std\\w+|fd/\\d+)"));
    }
}
