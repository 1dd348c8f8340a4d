package checkrun.preflight.meeting;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import checkrun.record.Json;
import java.io.EOFException;
import java.io.IOException;
import java.net.ProtocolException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** One connection between wrappers. Each message is bounded JSON, signed for this connection with the job's token. */
final class Wire {
    static final int MAX_BYTES = 1 << 20;
    static final Duration SILENCE = Duration.ofSeconds(10);

    private static final byte[] GREETING = "checkrun meeting 1\n".getBytes(UTF_8);
    private static final int NONCE = 16;
    private static final SecureRandom RANDOM = new SecureRandom();

    /**
     * A member sends its report and then, after each answer without a decision, an empty message.
     *
     * @param patienceMillis how much longer the member will wait
     * @param rejection why the member has no seat
     */
    record Message(
            @Nullable Report report,
            long patienceMillis,
            @Nullable Decision decision,
            @Nullable String rejection) {
        static final Message STILL_HERE = new Message(null, 0, null, null);
    }

    static final class WrongTokenException extends ProtocolException {
        WrongTokenException() {
            super("its token differs");
        }
    }

    private final Socket socket;
    private final Mac mac;
    private final byte[] own = new byte[NONCE];
    private final byte[] theirs;

    Wire(Socket socket, String token) throws IOException {
        this.socket = socket;
        socket.setTcpNoDelay(true);
        RANDOM.nextBytes(own);
        socket.getOutputStream()
                .write(ByteBuffer.allocate(GREETING.length + NONCE)
                        .put(GREETING)
                        .put(own)
                        .array());
        long deadline = System.nanoTime() + SILENCE.toNanos();
        if (!Arrays.equals(read(GREETING.length, deadline), GREETING)) {
            throw new ProtocolException("it is not a wrapper of this version");
        }
        theirs = read(NONCE, deadline);
        // Dialling a closed port of this machine can connect a socket to itself.
        if (Arrays.equals(theirs, own)) {
            throw new ProtocolException("it only echoes");
        }
        try {
            mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(("checkrun " + token).getBytes(UTF_8), mac.getAlgorithm()));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    void send(Message message) throws IOException {
        byte[] body = Json.line(message);
        socket.getOutputStream()
                .write(ByteBuffer.allocate(Integer.BYTES + mac.getMacLength() + body.length)
                        .putInt(body.length)
                        .put(sign(own, theirs, body))
                        .put(body)
                        .array());
    }

    Message receive() throws IOException {
        long deadline = System.nanoTime() + SILENCE.toNanos();
        int length = ByteBuffer.wrap(read(Integer.BYTES, deadline)).getInt();
        if (length < 0 || length > MAX_BYTES) {
            throw new ProtocolException("its message is over the limit of " + (MAX_BYTES >> 20) + " MiB");
        }
        byte[] signature = read(mac.getMacLength(), deadline);
        byte[] body = read(length, deadline);
        if (!MessageDigest.isEqual(signature, sign(theirs, own, body))) {
            throw new WrongTokenException();
        }
        try {
            return requireNonNull(Json.read(new String(body, UTF_8), Message.class));
        } catch (IOException | RuntimeException e) {
            throw new ProtocolException("its message is malformed");
        }
    }

    private byte[] sign(byte[] sender, byte[] receiver, byte[] body) {
        mac.update(sender);
        mac.update(receiver);
        return mac.doFinal(body);
    }

    // A socket's own timeout starts anew with each byte.
    private byte[] read(int length, long deadline) throws IOException {
        byte[] bytes = new byte[length];
        int filled = 0;
        while (filled < length) {
            long left = TimeUnit.NANOSECONDS.toMillis(deadline - System.nanoTime());
            if (left <= 0) {
                throw new SocketTimeoutException("it fell silent");
            }
            socket.setSoTimeout((int) left);
            int count = socket.getInputStream().read(bytes, filled, length - filled);
            if (count < 0) {
                throw new EOFException("it closed the connection");
            }
            filled += count;
        }
        return bytes;
    }
}
