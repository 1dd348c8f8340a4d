package checkrun.baseline;

import checkrun.input.Position;
import checkrun.input.Problems;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;

/** Where {@code --save-baseline} writes. */
public record BaselineFile(Path path, boolean replace) {
    /** Finds a bad path now, and not after the run. */
    public void verify(Problems problems) {
        Position at = Position.of("--save-baseline");
        Path folder = path.toAbsolutePath().getParent();
        if (folder == null || (Files.exists(path) && !Files.isRegularFile(path))) {
            problems.error(at, path + " is not a plain file");
        } else if (!Files.isDirectory(folder)) {
            problems.error(at, "there is no folder " + folder);
        } else if (!replace && Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            problems.error(at, path + " exists, and may have been edited; pass --force to replace it");
        } else if (!Files.isWritable(folder)) {
            problems.error(at, "cannot write " + path);
        }
    }

    /** In one step, since the first half of a baseline is a weaker gate that still opens. */
    public void write(String text) throws IOException {
        Path real = replace && Files.exists(path) ? path.toRealPath() : path;
        Path part = real.resolveSibling("." + UUID.randomUUID() + ".part");
        try {
            Files.writeString(part, text);
            if (replace) {
                Files.move(part, real, StandardCopyOption.ATOMIC_MOVE);
            } else {
                Files.move(part, real);
            }
        } finally {
            Files.deleteIfExists(part);
        }
    }
}
