package checkrun.cli;

import static java.util.Objects.requireNonNull;

import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Where run records are kept. */
final class RunsFolder {
    private RunsFolder() {}

    /** A container's home is often read-only, and the temporary folder then takes its place. */
    static Path of(Console console, @Nullable Path given) {
        if (given != null) {
            return given.toAbsolutePath();
        }
        Path usual = console.variable("XDG_STATE_HOME")
                .map(Path::of)
                .filter(Path::isAbsolute)
                .orElse(console.home().resolve(".local/state"))
                .resolve("checkrun/runs")
                .toAbsolutePath();
        Path existing = usual;
        while (!Files.exists(existing)) {
            existing = requireNonNull(existing.getParent());
        }
        return Files.isDirectory(existing) && Files.isWritable(existing) ? usual : temporary(console);
    }

    private static Path temporary(Console console) {
        long user = new UnixSystem().getUid();
        Path folder = Path.of(console.variable("TMPDIR").orElse("/tmp"), "checkrun-runs-" + user)
                .toAbsolutePath();
        try {
            // Another user may have taken the name.
            return ((Number) Files.getAttribute(folder, "unix:uid", LinkOption.NOFOLLOW_LINKS)).longValue() == user
                    ? folder
                    : folder.resolveSibling(folder.getFileName() + "-" + UUID.randomUUID());
        } catch (IOException e) {
            return folder;
        }
    }
}
