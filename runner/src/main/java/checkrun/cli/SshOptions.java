package checkrun.cli;

import checkrun.input.BadInputException;
import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.inventory.Host;
import checkrun.transport.ssh.SshClient;
import checkrun.transport.ssh.SshRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How to log in. As in Ansible, an inventory wins over these flags, and they win over ssh_config. */
final class SshOptions {
    @Option(
            names = {"-u", "--user"},
            paramLabel = "USER",
            description = "Log in as this user.")
    private @Nullable String user;

    @Option(names = "--port", paramLabel = "N", description = "The SSH port.")
    private @Nullable Integer port;

    @Option(names = "--private-key", paramLabel = "FILE", description = "The key to offer first.")
    private @Nullable Path privateKey;

    @Option(
            names = {"-k", "--ask-pass"},
            description = "Ask for the SSH password; CHECKRUN_SSH_PASSWORD gives it without asking.")
    private boolean askPass;

    @Option(
            names = {"-J", "--jump"},
            paramLabel = "JUMP",
            description = "Go through [user@]host[:port], or several with commas between.")
    private @Nullable String jump;

    @Option(
            names = "--ssh-config",
            paramLabel = "FILE",
            description = "Read this in place of ~/.ssh/config and /etc/ssh/ssh_config.")
    private @Nullable Path configFile;

    @Option(
            names = "--known-hosts",
            paramLabel = "FILE",
            description = "The hosts' keys (default: ~/.ssh/known_hosts).")
    private @Nullable Path knownHosts;

    @Option(
            names = "--host-keys",
            paramLabel = "strict|accept-new",
            description = "Whether an unknown key is added. A changed one is always refused.")
    private @Nullable String hostKeys;

    /** Checks the flags. Empty if the configuration cannot be read. */
    Optional<SshClient> client(Console console, Problems problems) {
        if (port != null && (port < 1 || port > 65_535)) {
            problems.error(Position.of("--port"), "a port is from 1 to 65535, not " + port);
        }
        if (hostKeys != null && !hostKeys.matches("strict|accept-new")) {
            problems.error(Position.of("--host-keys"), "expected strict or accept-new, not '" + hostKeys + "'");
        }
        Stream.of(privateKey, configFile)
                .filter(file -> file != null && !Files.isReadable(file))
                .forEach(file -> problems.error(Position.of(String.valueOf(file)), "cannot read the file"));
        try {
            if (jump != null && !jump.equals("none")) {
                SshRequest.ofJump(jump, null);
            }
            return Optional.of(new SshClient(new SshClient.Options(
                    configFile == null
                            ? List.of(console.home().resolve(".ssh/config"), Path.of("/etc/ssh/ssh_config"))
                            : List.of(configFile),
                    console.home(),
                    console.env(),
                    knownHosts,
                    hostKeys == null ? null : hostKeys.equals("accept-new"),
                    (key, mayAsk) -> console.variable("CHECKRUN_SSH_PASSPHRASE")
                            .or(() ->
                                    !mayAsk ? Optional.empty() : console.askSecret("Passphrase for " + key + ": ")))));
        } catch (IllegalArgumentException e) {
            problems.error(Position.of("--jump"), String.valueOf(e.getMessage()));
        } catch (IOException e) {
            problems.error(Position.of("ssh_config"), "cannot read " + e.getMessage());
        }
        return Optional.empty();
    }

    /** Asks for the password now, if that was wanted. */
    Function<Host, SshRequest> requests(Console console) throws BadInputException {
        Optional<String> password = console.password(askPass, "SSH", "CHECKRUN_SSH_PASSWORD");
        return host -> new SshRequest(
                host.address(),
                host.port() != null ? host.port() : port,
                host.user() != null ? host.user() : user,
                host.keyFile() != null || privateKey == null ? host.keyFile() : privateKey.toString(),
                jump,
                password.orElse(null));
    }
}
