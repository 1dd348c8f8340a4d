package checkrun;

import static org.assertj.core.api.Assertions.assertThat;

import checkrun.shell.Waiting;
import checkrun.shell.Watch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Waits for a condition, with a limit generous enough for a loaded machine. */
public final class Eventually {
    private Eventually() {}

    public static void holds(String what, BooleanSupplier condition) {
        within(60, what, condition);
    }

    public static void within(int seconds, String what, BooleanSupplier condition) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
        while (!condition.getAsBoolean()) {
            assertThat(System.nanoTime() < deadline)
                    .as("waited %ss for: %s", seconds, what)
                    .isTrue();
            Waiting.pause(Duration.ofMillis(100), Watch.PATIENT);
        }
    }

    /** Whether the process whose id is in the file still runs. */
    public static boolean isRunning(Path pidFile) {
        try {
            Path stat = Path.of("/proc", Files.readString(pidFile).strip(), "stat");
            return Files.exists(stat) && !Files.readString(stat).contains(") Z ");
        } catch (IOException e) {
            assertThat(pidFile).exists();
            return false;
        }
    }
}
