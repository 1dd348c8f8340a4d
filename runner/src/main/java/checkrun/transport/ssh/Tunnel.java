package checkrun.transport.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import checkrun.transport.Background;
import checkrun.transport.LocalTransport;
import com.jcraft.jsch.Channel;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.Proxy;
import com.jcraft.jsch.Session;
import com.jcraft.jsch.SocketFactory;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The bytes of a connection through a jump host or a ProxyCommand. Reads time out, which JSch's keepalive rests on. */
final class Tunnel implements Proxy {
    private static final byte[] END = {};

    private final BlockingQueue<byte[]> arrived = new LinkedBlockingQueue<>();
    private final ByteArrayOutputStream complaints = new ByteArrayOutputStream();
    private final InputStream in = new Incoming();
    private OutputStream out = OutputStream.nullOutputStream();
    private Runnable closer = () -> {};
    private volatile int timeoutMillis;

    private Tunnel(int timeoutMillis) {
        this.timeoutMillis = timeoutMillis;
    }

    static Tunnel through(Session jump, String host, int port, int timeoutMillis) throws JSchException, IOException {
        Tunnel tunnel = new Tunnel(timeoutMillis);
        Channel channel = jump.getStreamForwarder(host, port);
        channel.setOutputStream(tunnel.new Arrivals());
        tunnel.out = channel.getOutputStream();
        tunnel.closer = channel::disconnect;
        channel.connect(timeoutMillis);
        return tunnel;
    }

    static Tunnel ofCommand(String command, int timeoutMillis) throws IOException {
        Tunnel tunnel = new Tunnel(timeoutMillis);
        Process process = LocalTransport.detached(List.of("/bin/sh", "-c", "exec " + command))
                .start();
        tunnel.out = process.getOutputStream();
        tunnel.closer = process::destroy;
        Background.start(() -> {
            try (InputStream errors = process.getErrorStream()) {
                tunnel.complaints.writeBytes(errors.readNBytes(2000));
                errors.transferTo(OutputStream.nullOutputStream());
            } catch (IOException ignored) {
                // The command has ended.
            }
        });
        Background.start(() -> {
            try (OutputStream arrivals = tunnel.new Arrivals()) {
                process.getInputStream().transferTo(arrivals);
                // Its last words on stderr say why.
                process.waitFor(1, TimeUnit.SECONDS);
            } catch (IOException | InterruptedException ignored) {
                // Likewise.
            }
        });
        return tunnel;
    }

    void setTimeout(int millis) {
        timeoutMillis = millis;
    }

    /** What a ProxyCommand printed on stderr. */
    String complaints() {
        return complaints.toString(UTF_8).strip();
    }

    @Override
    public void connect(SocketFactory factory, String host, int port, int timeout) {}

    @Override
    public InputStream getInputStream() {
        return in;
    }

    @Override
    public OutputStream getOutputStream() {
        return out;
    }

    @Override
    public @Nullable Socket getSocket() {
        return null;
    }

    @Override
    public void close() {
        arrived.add(END);
        closer.run();
    }

    /** Never blocks, since a jump host's one reader thread serves every host behind it. */
    private final class Arrivals extends OutputStream {
        @Override
        public void write(int value) {
            arrived.add(new byte[] {(byte) value});
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            if (length > 0) {
                arrived.add(Arrays.copyOfRange(bytes, offset, offset + length));
            }
        }

        @Override
        public void close() {
            arrived.add(END);
        }
    }

    private final class Incoming extends InputStream {
        private ByteBuffer current = ByteBuffer.allocate(0);

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            try {
                if (!current.hasRemaining()) {
                    byte[] next = arrived.poll(timeoutMillis, TimeUnit.MILLISECONDS);
                    if (next == null) {
                        throw new SocketTimeoutException("Read timed out");
                    }
                    if (next.length == 0) {
                        arrived.add(END);
                        return -1;
                    }
                    current = ByteBuffer.wrap(next);
                }
            } catch (InterruptedException e) {
                throw new IOException(e);
            }
            int count = Math.min(length, current.remaining());
            current.get(bytes, offset, count);
            return count;
        }
    }
}
