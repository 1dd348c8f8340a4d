package checkrun.packaged;

import checkrun.Eventually;
import checkrun.Needs;
import checkrun.cli.Ran;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A process that a test started, with its output in files. */
record Started(Process process, Path out, Path err) {
    static final String LAUNCHER = Needs.CHECKOUT.resolve("checkrun").toString();

    static Started in(Path folder, List<String> command) {
        try {
            Path out = Files.createTempFile(folder, "out", ".txt");
            Path err = Files.createTempFile(folder, "err", ".txt");
            ProcessBuilder builder = new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectOutput(out.toFile())
                    .redirectError(err.toFile());
            builder.environment().put("XDG_STATE_HOME", folder.toString());
            Process process = builder.start();
            process.getOutputStream().close();
            return new Started(process, out, err);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Ran run(Path folder, String... command) {
        return in(folder, List.of(command)).finish();
    }

    void signal(String name) {
        run(out.getParent(), "sh", "-c", "kill -" + name + " " + process.pid()).exits(0);
    }

    Ran finish() {
        try {
            Eventually.within(
                    300, "the end of " + process.info().commandLine().orElse("a process"), () -> !process.isAlive());
            return new Ran(process.exitValue(), Files.readString(out), Files.readString(err));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            process.destroyForcibly();
        }
    }
}
