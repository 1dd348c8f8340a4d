package checkrun.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import checkrun.input.Source;
import checkrun.text.Printable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** How this machine is known to those who must mend it, and where Kubernetes looks for a reason. */
final class Pod {
    private static final int MAX_LOG_BYTES = 4096;

    private Pod() {}

    /** A pod's own name is gone with it, so its node's is added where the pod is told it. */
    static String name(Console console) {
        String own;
        try {
            own = Files.readString(Path.of("/proc/sys/kernel/hostname")).strip();
        } catch (IOException e) {
            own = console.variable("HOSTNAME").orElse("this node");
        }
        return Printable.line(own
                + Stream.of("CHECKRUN_NODE_NAME", "NODE_NAME", "K8S_NODE_NAME", "KUBE_NODE_NAME", "MY_NODE_NAME")
                        .flatMap(variable -> console.variable(variable).stream())
                        .findFirst()
                        .map(node -> " on node " + node)
                        .orElse(""));
    }

    static void explainTermination(Console console, String reason) {
        Optional<Path> log = console.variable("CHECKRUN_TERMINATION_LOG")
                .map(Path::of)
                .or(() -> Optional.of(Path.of("/dev/termination-log")).filter(Files::exists));
        byte[] bytes = reason.getBytes(UTF_8);
        try {
            if (log.isPresent()) {
                // The cut may fall inside a character.
                Files.writeString(
                        log.get(),
                        new String(bytes, 0, Math.min(bytes.length, MAX_LOG_BYTES), UTF_8).replaceFirst("\uFFFD$", ""));
            }
        } catch (IOException e) {
            console.complain("checkrun: cannot write " + log.orElseThrow() + ": " + Source.reason(e));
        }
    }
}
