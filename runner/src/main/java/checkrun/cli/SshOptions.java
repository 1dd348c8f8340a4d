package checkrun.cli;

import static java.util.Objects.requireNonNullElse;

import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.input.Source;
import checkrun.inventory.Host;
import checkrun.transport.Transport;
import checkrun.transport.ssh.KnownHosts;
import checkrun.transport.ssh.SshTarget;
import checkrun.transport.ssh.SshTransport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How to log in. As in Ansible, what an inventory says of a host wins over these flags. */
final class SshOptions {
    enum HostKeys {
        STRICT
    }

    @Option(
            names = {"-u", "--user"},
            paramLabel = "USER",
            description = "Log in as this user (default: your own name).")
    private String user = System.getProperty("user.name");

    @Option(names = "--port", paramLabel = "N", description = "The SSH port (default: 22).")
    private int port = 22;

    @Option(
            names = "--private-key",
            paramLabel = "FILE",
            description = "The key to log in with (default: ~/.ssh/id_*).")
    private @Nullable Path privateKey;

    @Option(
            names = "--known-hosts",
            paramLabel = "FILE",
            description = "The hosts' keys (default: ~/.ssh/known_hosts).")
    private @Nullable Path knownHostsFile;

    @SuppressWarnings("unused") // With one policy, the flag only has to be valid.
    @Option(names = "--host-keys", paramLabel = "strict", description = "An unknown or changed host key is refused.")
    private HostKeys hostKeys = HostKeys.STRICT;

    /** Checks the flags, and returns the way to each of the hosts. */
    Function<Host, Transport> transports(List<Host> hosts, Console console, Problems problems) {
        if (port < 1 || port > 65_535) {
            problems.error(Position.of("--port"), "a port is from 1 to 65535, not " + port);
        }
        if (privateKey != null && !Files.isReadable(privateKey)) {
            problems.error(Position.of("--private-key"), "cannot read " + privateKey);
        }
        Path ssh = console.home().resolve(".ssh");
        List<Path> files = knownHostsFile == null
                ? List.of(ssh.resolve("known_hosts"), Path.of("/etc/ssh/ssh_known_hosts"))
                : List.of(knownHostsFile);
        KnownHosts known = new KnownHosts(files.get(0));
        for (Path file : hosts.isEmpty() ? List.<Path>of() : files) {
            try {
                known.read(file);
            } catch (IOException e) {
                problems.error(Position.of(file.toString()), "cannot read the file: " + Source.reason(e));
            }
        }
        List<Path> keys = privateKey != null
                ? List.of(privateKey)
                : Stream.of("id_ed25519", "id_ecdsa", "id_rsa")
                        .map(ssh::resolve)
                        .filter(Files::exists)
                        .toList();
        return host -> {
            String own = host.keyFile();
            SshTarget target = new SshTarget(
                    host.address(),
                    requireNonNullElse(host.port(), port),
                    requireNonNullElse(host.user(), user),
                    own == null
                            ? keys
                            : List.of(own.startsWith("~/") ? console.home().resolve(own.substring(2)) : Path.of(own)));
            return new SshTransport(target, known);
        };
    }
}
