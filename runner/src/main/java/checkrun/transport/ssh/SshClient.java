package checkrun.transport.ssh;

import static java.util.Objects.requireNonNullElse;

import checkrun.transport.Background;
import checkrun.transport.Transport;
import checkrun.transport.TransportException;
import com.jcraft.jsch.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** What the SSH connections of one run share: the configuration, keys, known hosts and jump hosts. */
public final class SshClient implements AutoCloseable {
    private static final int MAX_JUMPS = 8;

    /**
     * @param knownHosts null to take the configuration's files, as {@code acceptNew} is to take its policy
     * @param passphrases asked at most once for each key file, and told whether it may prompt
     */
    public record Options(
            List<Path> configFiles,
            Path home,
            Map<String, String> env,
            @Nullable Path knownHosts,
            @Nullable Boolean acceptNew,
            BiFunction<Path, Boolean, Optional<String>> passphrases) {}

    private final Options options;
    private final SshConfig config;
    private final Keyring keyring;
    private final Map<Path, KnownHosts> knownHosts = new HashMap<>();
    private final Map<SshRequest, FutureTask<Session>> jumps = new ConcurrentHashMap<>();
    private final List<Session> openJumps = new CopyOnWriteArrayList<>();

    public SshClient(Options options) throws IOException {
        this.options = options;
        this.config =
                new SshConfig(options.configFiles(), options.home(), System.getProperty("user.name"), options.env());
        this.keyring = new Keyring(options.env(), options.passphrases());
    }

    public Transport transport(SshRequest request) {
        return new SshTransport(() -> connect(request));
    }

    private Session connect(SshRequest request) throws TransportException {
        Algorithms.choose();
        SshConfig.Settings settings = config.settings(request);
        Optional<String> chain = settings.enabled("proxyjump").map(settings::expand);
        Session jump = chain.isPresent() ? jump(chain.get(), request.password()) : null;
        // "no" is no licence to accept a changed key.
        boolean acceptNew = requireNonNullElse(
                options.acceptNew(),
                settings.first("stricthostkeychecking").orElse("").matches("(?i)accept-new|no|off|false")
                        // That command, which we do not run, may know the host by another key.
                        && settings.enabled("knownhostscommand").isEmpty());
        HostKeyCheck hostKey = new HostKeyCheck(
                knownHosts(settings),
                settings.hostname(),
                settings.port(),
                settings.first("hostkeyalias").orElse(null),
                acceptNew);
        return new Login(settings, hostKey, keyring.offers(settings), request.password(), jump).open();
    }

    /** One connection serves all the hosts behind it, and one failure answers for all of them. */
    private Session jump(String chain, @Nullable String password) throws TransportException {
        try {
            SshRequest request = SshRequest.ofJump(chain, password);
            FutureTask<Session> connection = jumps.computeIfAbsent(
                    request,
                    key -> new FutureTask<>(() -> {
                        refuseCircle(chain);
                        Session session = connect(request);
                        openJumps.add(session);
                        return session;
                    }));
            connection.run();
            return connection.get();
        } catch (IllegalArgumentException e) {
            throw new TransportException(String.valueOf(e.getMessage()), "Correct ProxyJump in ssh_config.");
        } catch (ExecutionException | InterruptedException e) {
            if (e.getCause() instanceof TransportException failure) {
                throw new TransportException("jump host " + chain + ": " + failure.reason(), failure.advice());
            }
            throw new IllegalStateException(e);
        }
    }

    /** Before any connection: two workers that entered a circle at different places would wait for each other. */
    private void refuseCircle(String chain) throws TransportException {
        Optional<String> next = Optional.of(chain);
        for (int hops = 0; next.isPresent(); hops++) {
            if (hops > MAX_JUMPS) {
                throw new TransportException(
                        "ProxyJump leads in a circle through " + chain,
                        "Give the jump host 'ProxyJump none' in ssh_config.");
            }
            try {
                SshConfig.Settings settings = config.settings(SshRequest.ofJump(next.get(), null));
                next = settings.enabled("proxyjump").map(settings::expand);
            } catch (IllegalArgumentException e) {
                throw new TransportException(String.valueOf(e.getMessage()), "Correct ProxyJump in ssh_config.");
            }
        }
    }

    private synchronized List<KnownHosts> knownHosts(SshConfig.Settings settings) throws TransportException {
        List<Path> paths = new ArrayList<>(
                options.knownHosts() != null
                        ? List.of(options.knownHosts())
                        : settings.paths("userknownhostsfile", "~/.ssh/known_hosts", "~/.ssh/known_hosts2"));
        // New keys go to the first, which must not be the system's.
        if (paths.isEmpty()) {
            paths.add(Path.of("/dev/null"));
        }
        if (options.knownHosts() == null) {
            paths.addAll(
                    settings.paths("globalknownhostsfile", "/etc/ssh/ssh_known_hosts", "/etc/ssh/ssh_known_hosts2"));
        }
        List<KnownHosts> files = new ArrayList<>();
        for (Path path : paths) {
            try {
                KnownHosts file = knownHosts.containsKey(path) ? knownHosts.get(path) : new KnownHosts(path);
                knownHosts.put(path, file);
                files.add(file);
            } catch (IOException e) {
                throw new TransportException("cannot read " + path, "Name another file with --known-hosts.");
            }
        }
        for (Path path : settings.paths("revokedhostkeys")) {
            try {
                files.add(KnownHosts.revoking(path));
            } catch (IOException e) {
                throw new TransportException(
                        "cannot read RevokedHostKeys " + path + " as a list of public keys",
                        "checkrun reads no binary revocation list; name a file with one public key a line.");
            }
        }
        return files;
    }

    @Override
    public void close() {
        openJumps.forEach(session -> Background.start(session::disconnect));
    }
}
