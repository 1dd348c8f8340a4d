package checkrun.transport.ssh;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import checkrun.transport.Background;
import checkrun.transport.TransportException;
import com.jcraft.jsch.JSch;
import com.jcraft.jsch.JSchAlgoNegoFailException;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.Session;
import java.io.IOException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes one authenticated connection, or says what was tried. */
final class Login {
    private static final int KEEPALIVE_MILLIS = 5_000;
    private static final int KEEPALIVE_MISSES = 3;
    private static final int ATTEMPTS = 7;
    private static final Pattern DROPPED =
            Pattern.compile("(?i)closed by foreign host|connection reset|broken pipe|End of IO Stream");
    private static final Pattern METHODS = Pattern.compile("for methods '(.*)'");

    /** What may be the reason that ssh gets in where we do not. */
    private static final List<String> NOT_HONOURED = List.of(
            "ControlPath", "CanonicalizeHostname", "BindAddress", "BindInterface", "ProxyUseFdpass", "PKCS11Provider");

    private final SshConfig.Settings settings;
    private final HostKeyCheck hostKey;
    private final Offers offers;
    private final @Nullable Questions questions;
    private final @Nullable Session jump;
    private final int timeoutMillis;
    private volatile boolean stalled;

    Login(
            SshConfig.Settings settings,
            HostKeyCheck hostKey,
            Offers offers,
            @Nullable String password,
            @Nullable Session jump) {
        this.settings = settings;
        this.hostKey = hostKey;
        this.offers = offers;
        this.questions = password == null ? null : new Questions(password);
        this.jump = jump;
        this.timeoutMillis = 1000
                * settings.first("connecttimeout")
                        .filter(seconds -> seconds.matches("[1-9]\\d{0,3}"))
                        .map(Integer::parseInt)
                        .orElse(20);
    }

    Session open() throws TransportException {
        for (int attempt = 1; ; attempt++) {
            Tunnel tunnel = tunnel();
            try {
                return connect(tunnel);
            } catch (JSchException e) {
                // MaxStartups drops connections at random before the key exchange. A refused login is never repeated.
                boolean dropped = !stalled
                        && !exchangedKeys()
                        && DROPPED.matcher(String.valueOf(e.getMessage())).find();
                String said = tunnel == null ? "" : tunnel.complaints();
                if (!dropped || !said.isEmpty() || attempt == ATTEMPTS) {
                    throw hostKey.refusal().orElse(explain(e, said, dropped));
                }
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(
                        ThreadLocalRandom.current().nextLong(50L << attempt, 100L << attempt)));
            }
        }
    }

    private boolean exchangedKeys() {
        return hostKey.wasAsked() || offers.wereAsked();
    }

    private @Nullable Tunnel tunnel() throws TransportException {
        Optional<String> command = settings.enabled("proxycommand");
        try {
            if (jump != null) {
                return Tunnel.through(jump, settings.hostname(), settings.port(), timeoutMillis);
            }
            return command.isPresent() ? Tunnel.ofCommand(settings.command(command.get()), timeoutMillis) : null;
        } catch (JSchException | IOException e) {
            String why = jump == null
                    ? "ProxyCommand did not start: " + e.getMessage()
                    : "the jump host " + jump.getHost()
                            + (jump.isConnected() ? " could not reach it, or does not allow forwarding" : " was lost");
            throw new TransportException(
                    cannotConnect() + why, "Check that the node is up, and that plain ssh reaches it this way.");
        }
    }

    private Session connect(@Nullable Tunnel tunnel) throws JSchException, TransportException {
        Session session = new JSch().getSession(settings.user(), settings.hostname(), settings.port());
        session.setHostKeyRepository(hostKey);
        session.setIdentityRepository(offers);
        settings.first("hostkeyalias").ifPresent(session::setHostKeyAlias);
        // Any other value would accept a changed key.
        session.setConfig("StrictHostKeyChecking", "yes");
        session.setConfig(
                "PreferredAuthentications",
                questions == null ? "publickey" : "publickey,password,keyboard-interactive");
        // The server counts attempts; JSch's own count would give up on a long list of keys before it does.
        session.setConfig("MaxAuthTries", "100");
        if (questions != null) {
            session.setUserInfo(questions);
        }
        if (tunnel != null) {
            session.setProxy(tunnel);
        } else {
            session.setSocketFactory(new Sockets(settings.first("addressfamily").orElse("any"), timeoutMillis));
        }
        session.setDaemonThread(true);
        // JSch times each read alone, so a server that trickles a banner would hold it for ever.
        CompletableFuture.delayedExecutor(3L * timeoutMillis, TimeUnit.MILLISECONDS, Background::start)
                .execute(() -> {
                    if (session.isConnected() && !exchangedKeys()) {
                        stalled = true;
                        session.disconnect();
                    }
                });
        session.connect(timeoutMillis);
        session.setServerAliveInterval(KEEPALIVE_MILLIS);
        session.setServerAliveCountMax(KEEPALIVE_MISSES);
        if (tunnel != null) {
            tunnel.setTimeout(KEEPALIVE_MILLIS);
        }
        return session;
    }

    private TransportException explain(JSchException failure, String said, boolean dropped) throws TransportException {
        String message = String.valueOf(failure.getMessage());
        boolean tooMany = message.contains("authentication failures");
        if (message.startsWith("Auth ") || tooMany) {
            Matcher methods = METHODS.matcher(message);
            String allowed = methods.find() ? methods.group(1) : "";
            String passwords = !allowed.matches(".*(password|keyboard).*")
                    ? ""
                    : questions == null
                            ? "; no password was given"
                            : questions
                                    .unanswered()
                                    .map(question ->
                                            "; checkrun cannot answer the server's question '" + question + "'")
                                    .orElse("; the password was refused");
            return new TransportException(
                    "login as " + settings.user() + "@" + settings.hostname() + " port " + settings.port()
                            + " was refused"
                            + (tooMany ? " after too many attempts" : " (the server takes " + allowed + ")") + "; "
                            + offers.account() + passwords,
                    "Check the user (-u) and the key (--private-key). Give a passphrase at the prompt or in CHECKRUN_SSH_PASSPHRASE, and a"
                            + " password with --ask-pass or in CHECKRUN_SSH_PASSWORD." + notHonoured());
        }
        if (failure instanceof JSchAlgoNegoFailException mismatch) {
            return new TransportException(
                    cannotConnect() + "checkrun has none of the algorithms that it offers: "
                            + mismatch.getServerProposal(),
                    "Let its sshd offer an AES cipher, a curve25519 or ECDH key exchange, and an Ed25519, ECDSA or SHA-2 RSA host key.");
        }
        Throwable cause = requireNonNullElse(failure.getCause(), failure);
        String why;
        if (stalled) {
            why = "it answers, but did not finish SSH's greeting within " + 3 * timeoutMillis / 1000 + "s";
        } else if (!said.isEmpty()) {
            why = "ProxyCommand said: " + said;
        } else if (dropped) {
            why = "it closed the connection " + ATTEMPTS
                    + " times before the login (see MaxStartups in its sshd_config)";
        } else if (cause instanceof UnknownHostException) {
            why = "the name does not resolve";
        } else {
            boolean silent = !(cause instanceof ConnectException) && message.matches("(?is).*(timeout|timed out).*");
            why = silent ? "no answer within " + timeoutMillis / 1000 + "s" : String.valueOf(cause.getMessage());
        }
        return new TransportException(
                cannotConnect() + why,
                "Check that the node is up, and the address and port of its sshd (host:port in the inventory, or --port)."
                        + notHonoured());
    }

    private String notHonoured() {
        String keywords = NOT_HONOURED.stream()
                .filter(keyword -> settings.first(keyword.toLowerCase(Locale.ROOT))
                        .filter(value -> !value.matches("(?i)no|none"))
                        .isPresent())
                .collect(joining(", "));
        return keywords.isEmpty() ? "" : " Unlike ssh, checkrun does not use " + keywords + ".";
    }

    private String cannotConnect() throws TransportException {
        return "cannot connect to " + settings.hostname() + " port " + settings.port() + ": ";
    }
}
