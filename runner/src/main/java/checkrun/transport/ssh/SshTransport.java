package checkrun.transport.ssh;

import static java.util.Objects.requireNonNullElse;

import checkrun.transport.Transport;
import checkrun.transport.TransportException;
import com.jcraft.jsch.ChannelExec;
import com.jcraft.jsch.Identity;
import com.jcraft.jsch.JSch;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.Session;
import java.io.IOException;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One SSH connection, with a channel for each pipe. */
public final class SshTransport implements Transport {
    private static final int CONNECT_MILLIS = 20_000;
    private static final int KEEPALIVE_MILLIS = 5_000;
    private static final int KEEPALIVE_MISSES = 3;

    private final SshTarget target;
    private final KnownHosts knownHosts;
    private volatile @Nullable Session connection;

    public SshTransport(SshTarget target, KnownHosts knownHosts) {
        this.target = target;
        this.knownHosts = knownHosts;
    }

    @Override
    public Pipe open(Receiver receiver) throws TransportException {
        Session session = connection == null ? connect() : connection;
        try {
            ChannelExec channel = (ChannelExec) session.openChannel("exec");
            // The login shell may be any kind; these two words mean the same in all.
            channel.setCommand("exec sh");
            // One thread reads the whole connection, so these sinks must never block it.
            channel.setOutputStream(new Sink(receiver, false));
            channel.setErrStream(new Sink(receiver, true));
            OutputStream stdin = channel.getOutputStream();
            channel.connect(CONNECT_MILLIS);
            return new Pipe() {
                @Override
                public void write(byte[] bytes) throws IOException {
                    stdin.write(bytes);
                    stdin.flush();
                }

                @Override
                public void close() {
                    channel.disconnect();
                }
            };
        } catch (JSchException | IOException e) {
            throw new TransportException(
                    "logged in as " + target + ", but could not start a shell: " + e.getMessage(),
                    "Check the node's load, and MaxSessions in its sshd_config.");
        }
    }

    private Session connect() throws TransportException {
        JSch client = new JSch();
        HostKeyCheck hostKey = new HostKeyCheck(knownHosts, target);
        client.setHostKeyRepository(hostKey);
        List<String> keys =
                target.keys().stream().map(key -> key + offer(client, key)).toList();
        try {
            Session session = client.getSession(target.user(), target.address(), target.port());
            // Any other value would accept a changed key.
            session.setConfig("StrictHostKeyChecking", "yes");
            session.setConfig("PreferredAuthentications", "publickey");
            session.setDaemonThread(true);
            session.connect(CONNECT_MILLIS);
            connection = session;
            session.setServerAliveInterval(KEEPALIVE_MILLIS);
            session.setServerAliveCountMax(KEEPALIVE_MISSES);
            return session;
        } catch (JSchException e) {
            throw hostKey.refusal().orElseGet(() -> explain(e, keys));
        }
    }

    /** Returns a remark on a key that cannot be used. */
    private static String offer(JSch client, Path key) {
        try {
            client.addIdentity(key.toString());
            for (Identity identity : List.copyOf(client.getIdentityRepository().getIdentities())) {
                if (identity.isEncrypted()) {
                    client.removeIdentity(identity);
                    return " (not tried: it needs a passphrase)";
                }
            }
            return "";
        } catch (JSchException e) {
            return Files.isReadable(key) ? " (not tried: it is not a private key)" : " (not tried: it cannot be read)";
        }
    }

    private TransportException explain(JSchException failure, List<String> keys) {
        String message = String.valueOf(failure.getMessage());
        if (message.startsWith("Auth ") || message.contains("authentication failures")) {
            return new TransportException(
                    "login as " + target + " was refused; "
                            + (keys.isEmpty() ? "there was no key to offer" : "keys: " + String.join(", ", keys)),
                    "Check the user (-u), and give a key without a passphrase that the node accepts (--private-key).");
        }
        Throwable cause = requireNonNullElse(failure.getCause(), failure);
        String why = cause instanceof UnknownHostException
                ? "the name does not resolve"
                : cause instanceof ConnectException
                                || !message.toLowerCase(Locale.ROOT).contains("time")
                        ? String.valueOf(cause.getMessage())
                        : "no answer within " + CONNECT_MILLIS / 1000 + "s";
        return new TransportException(
                "cannot connect to " + target.address() + " port " + target.port() + ": " + why,
                "Check that the node is up, and the address and port of its sshd (host:port in the inventory, or --port).");
    }

    @Override
    public void close() {
        Session session = connection;
        if (session != null) {
            session.disconnect();
        }
    }

    private static final class Sink extends OutputStream {
        private final Receiver receiver;
        private final boolean errors;

        Sink(Receiver receiver, boolean errors) {
            this.receiver = receiver;
            this.errors = errors;
        }

        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            if (errors) {
                receiver.stderr(bytes, offset, length);
            } else {
                receiver.stdout(bytes, offset, length);
            }
        }

        @Override
        public void close() {
            if (!errors) {
                receiver.closed();
            }
        }
    }
}
