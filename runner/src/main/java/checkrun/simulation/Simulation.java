package checkrun.simulation;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import checkrun.expression.Values;
import checkrun.input.Node;
import checkrun.input.Problems;
import checkrun.input.Resources;
import checkrun.inventory.Host;
import checkrun.inventory.Inventory;
import checkrun.text.NearName;
import checkrun.transport.LocalTransport;
import checkrun.transport.Program;
import checkrun.transport.Transport;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The simulated hosts of one inventory: those with the variable {@code simulate}. */
public final class Simulation implements AutoCloseable {
    private static final String KIT = "lab/node";
    // It waits for the end of its input, which also comes when the controller is killed.
    private static final String JANITOR = "read -r orderly || sleep 12; rm -rf \"$1\"";

    private static final int MANY = 16;

    private final Path folder;
    private List<String> isolation = List.of();
    private final Map<String, List<String>> faults = new LinkedHashMap<>();
    private final Map<String, Integer> numbers = new HashMap<>();
    private final Map<String, String> tools = new HashMap<>();
    private @Nullable Process janitor;

    /** Nothing is written before {@link #start}. */
    public Simulation(Inventory inventory, Problems problems) {
        String temporary = requireNonNullElse(System.getenv("TMPDIR"), System.getProperty("java.io.tmpdir"));
        this.folder = Path.of(temporary, "checkrun-sim." + HexFormat.of().toHexDigits(new SecureRandom().nextLong()))
                .toAbsolutePath();
        List<Host> hosts = inventory.hosts().stream()
                .filter(host -> host.vars().containsKey("simulate"))
                .toList();
        Set<String> known = hosts.isEmpty() ? Set.of() : knownFaults();
        for (Host host : hosts) {
            Node.Entry entry = requireNonNull(host.vars().get("simulate"));
            List<String> names = Stream.of(Values.text(entry.value().data()).split("[,\\s]+"))
                    .filter(name -> !name.isEmpty())
                    .toList();
            names.stream()
                    .filter(name -> !known.contains(name))
                    .forEach(name -> problems.error(
                            entry.value().at(),
                            "there is no simulated fault '" + name + "'" + NearName.hint(name, known)));
            Node.Entry own = host.vars().get("simulate_tools");
            if (own != null) {
                Path standIns = Path.of(Values.text(own.value().data())).toAbsolutePath();
                if (!Files.isDirectory(standIns)) {
                    problems.error(own.at(), "there is no folder " + standIns);
                }
                tools.put(host.name(), standIns.toString());
            }
            faults.put(host.name(), names);
            numbers.put(host.name(), faults.size());
        }
        if (!hosts.isEmpty() && hosts.size() < inventory.hosts().size()) {
            // A real node would be sent to ping and log in to a made-up address.
            problems.error(hosts.get(0).at(), "an inventory cannot mix simulated and real hosts");
        }
    }

    public static Set<String> knownFaults() {
        return Resources.list(KIT).stream()
                .filter(name -> name.endsWith("faults.tsv"))
                .flatMap(name -> Resources.text(KIT + "/" + name).lines())
                .filter(line -> !line.startsWith("#") && !line.isBlank())
                .map(line -> line.substring(0, line.indexOf('\t')))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    public boolean covers(Host host) {
        return faults.containsKey(host.name());
    }

    /** The inventory with each simulated host's {@code sysroot} and {@code lock_dir} pointing into its folder. */
    public Inventory placed(Inventory inventory) {
        return new Inventory(inventory.hosts().stream()
                .map(host -> covers(host) ? placed(host) : host)
                .toList());
    }

    private Host placed(Host host) {
        Map<String, Node.Entry> vars = new LinkedHashMap<>(host.vars());
        Map.of("sysroot", node(host.name()).resolve("sysroot"), "lock_dir", node(host.name()))
                .forEach((name, path) -> vars.putIfAbsent(
                        name, new Node.Entry(name, host.at(), new Node.Scalar(path.toString(), false, host.at()))));
        return host.withVars(vars);
    }

    private Path node(String host) {
        return folder.resolve("nodes").resolve(String.valueOf(numbers.get(host)));
    }

    /** Unpacks the stand-in programs and describes each node to them. */
    public void start() throws IOException {
        if (faults.isEmpty()) {
            return;
        }
        Files.createDirectory(
                folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        janitor = LocalTransport.detached(List.of("/bin/sh", "-c", JANITOR, "sh", folder.toString()))
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        isolation = faults.size() > MANY ? isolation() : List.of();
        for (String name : Resources.list(KIT)) {
            Path file = folder.resolve("kit").resolve(name);
            Files.createDirectories(file.getParent());
            Files.writeString(file, Resources.text(KIT + "/" + name));
            Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
        }
        for (Map.Entry<String, List<String>> host : faults.entrySet()) {
            Path node = Files.createDirectories(node(host.getKey()));
            Files.writeString(
                    node.resolve("identity"),
                    numbers.get(host.getKey()) + " " + host.getKey() + " " + String.join(" ", host.getValue()) + "\n");
        }
    }

    /** A real node has only its own processes to look through, and not a whole fleet's. */
    private static List<String> isolation() {
        for (String rights : List.of("--mount", "--map-current-user")) {
            List<String> command = List.of("unshare", rights, "--pid", "--fork", "--mount-proc");
            try {
                Program.run(Stream.concat(command.stream(), Stream.of("true")).toList());
                return command;
            } catch (IOException ignored) {
                // Without namespaces a large fleet is only slower.
            }
        }
        return List.of();
    }

    public Transport transport(Host host) {
        return new LocalTransport(Stream.concat(
                        isolation.stream(),
                        Stream.of(
                                "/bin/sh",
                                folder.resolve("kit/login").toString(),
                                node(host.name()).toString(),
                                tools.getOrDefault(host.name(), "")))
                .toList());
    }

    @Override
    public void close() throws IOException {
        if (janitor != null) {
            try (OutputStream in = janitor.getOutputStream()) {
                in.write('\n');
            }
            janitor.onExit().join();
            janitor = null;
        }
    }
}
