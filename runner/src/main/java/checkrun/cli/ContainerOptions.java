package checkrun.cli;

import checkrun.input.Node;
import checkrun.input.Position;
import checkrun.input.Problems;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that run a playbook in containers. Each stands for a built-in playbook part and its variables. */
final class ContainerOptions {
    @Option(
            names = "--container",
            paramLabel = "NAME",
            description = "Run inside this running Docker or Podman container.")
    private @Nullable String container;

    @Option(
            names = "--start-sshd",
            description = "Test pairs through a temporary sshd with throwaway keys (--image implies it).")
    private boolean startSshd;

    @Option(
            names = "--image",
            paramLabel = "IMAGE",
            description = "Run inside a new container of this image, and remove it afterwards.")
    private @Nullable String image;

    @Option(
            names = "--pull",
            paramLabel = "missing|always|never",
            description = "When to pull the image (default: missing).")
    private @Nullable String pull;

    /** The playbook parts whose stages go before the user's. */
    List<String> prologue(Problems problems) {
        if (container != null && image != null) {
            problems.error(Position.of("--image"), "give either --container or --image, not both");
        }
        if (pull != null && image == null) {
            problems.error(Position.of("--pull"), "it goes with --image");
        }
        // The container engine would take a leading dash for a flag.
        Stream.of(container, image)
                .filter(name -> name != null && !name.matches("\\w\\S*"))
                .forEach(name -> problems.error(
                        Position.of(name == null || name.equals(image) ? "--image" : "--container"),
                        "'" + name + "' is not a valid name"));
        return image != null ? List.of("parts/image") : container != null ? List.of("parts/container") : List.of();
    }

    boolean anyGiven() {
        return !variables().isEmpty();
    }

    Map<String, Node.Entry> variables() {
        Map<String, Node.Entry> variables = new HashMap<>();
        put(variables, "--container", "container_name", container);
        put(variables, "--image", "container_image", image);
        put(variables, "--pull", "image_pull", pull);
        put(variables, "--start-sshd", "temporary_sshd", startSshd || image != null ? "true" : null);
        return variables;
    }

    private static void put(Map<String, Node.Entry> variables, String flag, String name, @Nullable String value) {
        if (value != null) {
            variables.put(
                    name, new Node.Entry(name, Position.of(flag), new Node.Scalar(value, false, Position.of(flag))));
        }
    }
}
