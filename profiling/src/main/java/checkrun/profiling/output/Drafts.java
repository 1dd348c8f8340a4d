package checkrun.profiling.output;

import checkrun.profiling.file.ProfileException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** Files that are written under hidden names and take their places together. Those not committed are removed. */
public final class Drafts implements AutoCloseable {
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private final Map<Path, Path> drafts = new LinkedHashMap<>();
    private final Set<Path> outdated = new LinkedHashSet<>();
    private final Thread onSignal = new Thread(this::discard);
    private final boolean ownerAlone;
    private boolean closed;

    public Drafts() {
        this(false);
        Runtime.getRuntime().addShutdownHook(onSignal);
    }

    private Drafts(boolean ownerAlone) {
        this.ownerAlone = ownerAlone;
    }

    /** Its files and new folders are private. They outlast a signal, since an interrupted capture is still written. */
    public static Drafts forOwnerAlone() {
        return new Drafts(true);
    }

    /** The file that will become the target. It starts empty. */
    public synchronized Path of(Path target) {
        Path draft = drafts.get(target);
        if (draft == null) {
            draft = target.resolveSibling("." + UUID.randomUUID() + ".part");
            if (closed || Files.isDirectory(target)) {
                throw ProfileException.unwritable(target, closed ? "the analysis was stopped" : "it is a folder");
            }
            try {
                Files.createDirectories(
                        draft.toAbsolutePath().getParent(),
                        PosixFilePermissions.asFileAttribute(
                                PosixFilePermissions.fromString(ownerAlone ? "rwx------" : "rwxrwxrwx")));
                Files.createFile(
                        draft,
                        PosixFilePermissions.asFileAttribute(
                                PosixFilePermissions.fromString(ownerAlone ? "rw-------" : "rw-rw-rw-")));
                drafts.put(target, draft);
                if (!ownerAlone && Files.isRegularFile(target, LinkOption.NOFOLLOW_LINKS)) {
                    Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
                }
            } catch (IOException e) {
                throw ProfileException.unwritable(target, e);
            }
        }
        return draft;
    }

    public void append(Path target, Content content) {
        try (OutputStream out =
                new BufferedOutputStream(Files.newOutputStream(of(target), StandardOpenOption.APPEND), 1 << 16)) {
            content.writeTo(out);
        } catch (IOException e) {
            throw ProfileException.unwritable(target, e);
        }
    }

    public Path copy(Path source, Path target) {
        append(target, out -> Files.copy(source, out));
        return of(target);
    }

    /** An earlier run's file that goes unless this run writes it anew. */
    public synchronized void outdate(Path target) {
        outdated.add(target);
    }

    /** @return the files written */
    public synchronized List<Path> commit() {
        List<Path> written = List.copyOf(drafts.keySet());
        outdated.removeAll(drafts.keySet());
        for (Path target : Stream.concat(written.stream(), outdated.stream()).toList()) {
            try {
                if (drafts.containsKey(target)) {
                    Files.move(drafts.get(target), target, StandardCopyOption.ATOMIC_MOVE);
                    drafts.remove(target);
                } else if (Files.isRegularFile(target)) {
                    Files.delete(target);
                }
            } catch (IOException e) {
                throw ProfileException.unwritable(target, e);
            }
        }
        return written;
    }

    private synchronized void discard() {
        closed = true;
        drafts.values().forEach(draft -> draft.toFile().delete());
        drafts.clear();
    }

    @Override
    public void close() {
        discard();
        try {
            Runtime.getRuntime().removeShutdownHook(onSignal);
        } catch (IllegalStateException shuttingDown) {
            // The hook finds nothing left to do.
        }
    }
}
