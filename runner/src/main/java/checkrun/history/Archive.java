package checkrun.history;

import checkrun.record.RunRecord;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.ArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.io.IOUtils;

/** A record's folder as one file: a gzipped tar if its name says so, and otherwise a zip. */
public final class Archive {
    private static final long MAX_BYTES = 8L << 30;

    private Archive() {}

    public static void pack(Path folder, String name, OutputStream out) throws IOException {
        List<Path> files = RunRecord.FILES.stream()
                .map(folder::resolve)
                .filter(Files::exists)
                .toList();
        String top = folder.getFileName() + "/";
        if (name.matches("(?is).*\\.(tar\\.gz|tgz)")) {
            try (TarArchiveOutputStream tar = new TarArchiveOutputStream(new GZIPOutputStream(out))) {
                for (Path file : files) {
                    TarArchiveEntry entry = new TarArchiveEntry(top + file.getFileName());
                    entry.setSize(Files.size(file));
                    tar.putArchiveEntry(entry);
                    Files.copy(file, tar);
                    tar.closeArchiveEntry();
                }
            }
            return;
        }
        try (ZipOutputStream zip = new ZipOutputStream(out)) {
            for (Path file : files) {
                zip.putNextEntry(new ZipEntry(top + file.getFileName()));
                Files.copy(file, zip);
            }
        }
    }

    /** A bundle comes from a stranger: only a record's own file names are taken from it, and never its paths. */
    static void unpack(Path file, Path folder) throws IOException {
        try (InputStream raw = new BufferedInputStream(Files.newInputStream(file));
                ArchiveInputStream<?> in = open(raw)) {
            long room = MAX_BYTES;
            for (ArchiveEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
                String name = entry.getName().substring(entry.getName().lastIndexOf('/') + 1);
                if (RunRecord.FILES.contains(name)) {
                    room -= copy(in, folder.resolve(name), room);
                }
            }

        } catch (EOFException e) {
            throw new IOException("the bundle is cut off", e);
        }
    }

    private static long copy(InputStream in, Path file, long room) throws IOException {
        if (Files.exists(file)) {
            throw new IOException("it holds more than one run");
        }
        try (OutputStream out = Files.newOutputStream(file)) {
            long size = IOUtils.copyLarge(in, out, 0, room + 1);
            if (size > room) {
                throw new IOException("unpacked, it is over the limit of " + (MAX_BYTES >> 30) + " GiB");
            }
            return size;
        }
    }

    private static ArchiveInputStream<?> open(InputStream in) throws IOException {
        in.mark(2);
        int magic = (in.read() << 8) | in.read();
        in.reset();
        return switch (magic) {
            case 0x1f8b -> new TarArchiveInputStream(new GZIPInputStream(in));
            case 0x504b -> new ZipArchiveInputStream(in);
            default -> throw new IOException("it is neither a run's folder nor a bundle");
        };
    }
}
