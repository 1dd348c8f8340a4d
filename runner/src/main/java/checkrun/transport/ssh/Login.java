package checkrun.transport.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import checkrun.transport.TransportException;
import com.jcraft.jsch.JSch;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.Session;
import java.io.IOException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.util.Optional;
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

    private final SshConfig.Settings settings;
    private final HostKeyCheck hostKey;
    private final Offers offers;
    private final @Nullable String password;
    private final @Nullable Session jump;
    private final int timeoutMillis;

    Login(
            SshConfig.Settings settings,
            HostKeyCheck hostKey,
            Offers offers,
            @Nullable String password,
            @Nullable Session jump) {
        this.settings = settings;
        this.hostKey = hostKey;
        this.offers = offers;
        this.password = password;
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
                boolean dropped = !hostKey.wasAsked()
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
                "PreferredAuthentications", password == null ? "publickey" : "publickey,password,keyboard-interactive");
        // The server counts attempts; JSch's own count would give up on a long list of keys before it does.
        session.setConfig("MaxAuthTries", "100");
        if (password != null) {
            session.setPassword(password.getBytes(UTF_8));
        }
        if (tunnel != null) {
            session.setProxy(tunnel);
        }
        session.setDaemonThread(true);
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
                    : password == null ? "; no password was given" : "; the password was refused";
            return new TransportException(
                    "login as " + settings.user() + "@" + settings.hostname() + " port " + settings.port()
                            + " was refused"
                            + (tooMany ? " after too many attempts" : " (the server takes " + allowed + ")") + "; "
                            + offers.account() + passwords,
                    "Check the user (-u) and the key (--private-key). Give a passphrase at the prompt or in CHECKRUN_SSH_PASSPHRASE, and a"
                            + " password with --ask-pass or in CHECKRUN_SSH_PASSWORD.");
        }
        Throwable cause = requireNonNullElse(failure.getCause(), failure);
        String why;
        if (!said.isEmpty()) {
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
                "Check that the node is up, and the address and port of its sshd (host:port in the inventory, or --port).");
    }

    private String cannotConnect() throws TransportException {
        return "cannot connect to " + settings.hostname() + " port " + settings.port() + ": ";
    }
}
