package checkrun;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** What a test needs of the machine. It is skipped without it, except where -Dlab.required=true makes that a failure. */
public final class Needs {
    public static final Path CHECKOUT = Path.of(System.getProperty("checkout")).normalize();

    private Needs() {}

    public static void that(boolean present, String missing) {
        if (Boolean.getBoolean("lab.required")) {
            assertThat(present).as(missing).isTrue();
        }
        assumeTrue(present, missing);
    }

    public static String program(String name) {
        Optional<Path> found = Stream.of((System.getenv("PATH") + ":/usr/sbin").split(":"))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst();
        that(found.isPresent(), "needs " + name);
        return found.orElseThrow().toString();
    }
}
