package checkrun.transport.ssh;

import checkrun.transport.Transport;
import checkrun.transport.TransportException;
import com.jcraft.jsch.ChannelExec;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.Session;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** One SSH connection, with a channel for each pipe. */
final class SshTransport implements Transport {
    private static final int OPEN_MILLIS = 20_000;

    interface Connector {
        Session connect() throws TransportException;
    }

    private final Connector connector;
    private volatile @Nullable Session connection;

    SshTransport(Connector connector) {
        this.connector = connector;
    }

    @Override
    public Pipe open(Receiver receiver) throws TransportException {
        Session session = connection == null ? connector.connect() : connection;
        connection = session;
        try {
            ChannelExec channel = (ChannelExec) session.openChannel("exec");
            // The login shell may be any kind; these two words mean the same in all.
            channel.setCommand("exec sh");
            // One thread reads the whole connection, so these sinks must never block it.
            channel.setOutputStream(new Sink(receiver, false));
            channel.setErrStream(new Sink(receiver, true));
            OutputStream stdin = channel.getOutputStream();
            channel.connect(OPEN_MILLIS);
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
                    "logged in, but could not start a shell: " + e.getMessage(),
                    "Check the node's load, and MaxSessions in its sshd_config.");
        }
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
