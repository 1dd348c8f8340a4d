package checkrun.cli;

import static java.util.Objects.requireNonNull;

import checkrun.history.OpenRun;
import checkrun.history.Runs;
import checkrun.input.BadInputException;
import checkrun.input.Source;
import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where run records are kept. */
final class RunsFolder {
    @Option(
            names = "--log-dir",
            paramLabel = "DIR",
            description = "Where run records are kept (default: $XDG_STATE_HOME/checkrun/runs).")
    private @Nullable Path given;

    OpenRun open(Console console, String run) throws BadInputException {
        return OpenRun.of(new Runs(of(console)), run);
    }

    /** Says why a record could not be written, and returns the exit code for that. */
    static int unwritable(Console console, Path runs, Exception failure) {
        Throwable cause = failure instanceof UncheckedIOException ? failure.getCause() : failure;
        String file = cause instanceof FileSystemException refused ? refused.getFile() : "the record in " + runs;
        console.complain("checkrun: cannot write " + file + ": " + Source.reason(failure) + " (see --log-dir)");
        return ExitCode.BROKEN;
    }

    /** A container's home is often read-only, and the temporary folder then takes its place. */
    Path of(Console console) {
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
