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
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the SSH connections of one run share: the configuration, keys, known hosts and jump hosts. */
public final class SshClient implements AutoCloseable {
    private static final int MAX_JUMPS = 8;

    /**
     * @param knownHosts null to take the configuration's files, as {@code acceptNew} is to take its policy
     * @param passphrases asked at most once for each key file
     */
    public record Options(
            List<Path> configFiles,
            Path home,
            Map<String, String> env,
            @Nullable Path knownHosts,
            @Nullable Boolean acceptNew,
            Function<Path, Optional<String>> passphrases) {}

    private final Options options;
    private final SshConfig config;
    private final Keyring keyring;
    private final Map<Path, KnownHosts> knownHosts = new HashMap<>();
    private final Map<SshRequest, FutureTask<Session>> jumps = new ConcurrentHashMap<>();
    private final List<Session> openJumps = new CopyOnWriteArrayList<>();

    public SshClient(Options options) throws IOException {
        this.options = options;
        this.config = new SshConfig(options.configFiles(), options.home(), System.getProperty("user.name"));
        this.keyring = new Keyring(options.env(), options.passphrases());
    }

    public Transport transport(SshRequest request) {
        return new SshTransport(() -> connect(request, List.of()));
    }

    /** @param behind the jump hosts that are waiting for this connection */
    private Session connect(SshRequest request, List<SshRequest> behind) throws TransportException {
        SshConfig.Settings settings = config.settings(request);
        Optional<String> chain = settings.enabled("proxyjump").map(settings::expand);
        Session jump = chain.isPresent() ? jump(chain.get(), request.password(), behind) : null;
        // "no" is no licence to accept a changed key.
        boolean acceptNew = requireNonNullElse(
                options.acceptNew(),
                settings.first("stricthostkeychecking").orElse("").matches("(?i)accept-new|no|off|false"));
        HostKeyCheck hostKey = new HostKeyCheck(
                knownHosts(settings),
                settings.hostname(),
                settings.port(),
                settings.first("hostkeyalias").orElse(null),
                acceptNew);
        return new Login(settings, hostKey, keyring.offers(settings), request.password(), jump).open();
    }

    /** One connection serves all the hosts behind it, and one failure answers for all of them. */
    private Session jump(String chain, @Nullable String password, List<SshRequest> behind) throws TransportException {
        try {
            SshRequest request = SshRequest.ofJump(chain, password);
            if (behind.contains(request) || behind.size() >= MAX_JUMPS) {
                throw new TransportException(
                        "ProxyJump leads in a circle through " + chain,
                        "Give the jump host 'ProxyJump none' in ssh_config.");
            }
            FutureTask<Session> connection = jumps.computeIfAbsent(
                    request,
                    key -> new FutureTask<>(() -> {
                        Session session = connect(
                                request,
                                Stream.concat(behind.stream(), Stream.of(request))
                                        .toList());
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

    private synchronized List<KnownHosts> knownHosts(SshConfig.Settings settings) throws TransportException {
        List<Path> paths = options.knownHosts() != null
                ? List.of(options.knownHosts())
                : Stream.concat(
                                settings
                                        .paths("userknownhostsfile", "~/.ssh/known_hosts", "~/.ssh/known_hosts2")
                                        .stream(),
                                settings.paths("globalknownhostsfile", "/etc/ssh/ssh_known_hosts").stream())
                        .toList();
        List<KnownHosts> files = new ArrayList<>();
        for (Path path : paths.isEmpty() ? List.of(Path.of("/dev/null")) : paths) {
            try {
                KnownHosts file = knownHosts.containsKey(path) ? knownHosts.get(path) : new KnownHosts(path);
                knownHosts.put(path, file);
                files.add(file);
            } catch (IOException e) {
                throw new TransportException("cannot read " + path, "Name another file with --known-hosts.");
            }
        }
        return files;
    }

    @Override
    public void close() {
        openJumps.forEach(session -> Background.start(session::disconnect));
    }
}
