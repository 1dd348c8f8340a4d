package checkrun.transport.ssh;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import checkrun.text.ShellWords;
import checkrun.transport.TransportException;
import com.jcraft.jsch.HostKey;
import com.jcraft.jsch.HostKeyRepository;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.UserInfo;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides on one target's host key, and keeps the reason for a refusal. */
final class HostKeyCheck implements HostKeyRepository {
    private final String address;
    private final int port;
    private final String name;
    private final boolean acceptNew;
    private final KnownHosts first;
    private final List<KnownHosts.Entry> own;
    private final List<KnownHosts.Entry> all;
    private volatile @Nullable TransportException refusal;
    private volatile boolean asked;

    /** @param files new keys go to the first */
    HostKeyCheck(List<KnownHosts> files, String address, int port, @Nullable String alias, boolean acceptNew) {
        this.address = address;
        this.port = port;
        this.name = alias != null ? alias : port == 22 ? address : "[" + address + "]:" + port;
        this.acceptNew = acceptNew;
        this.first = files.get(0);
        List<KnownHosts.Entry> exact =
                files.stream().flatMap(file -> file.entriesFor(name).stream()).toList();
        this.own = exact.stream().filter(entry -> entry.marker().isEmpty()).toList();
        // As in OpenSSH, the key for port 22 may vouch for another port; but a container's other key is not a change.
        this.all = Stream.concat(
                        exact.stream(),
                        files.stream()
                                .filter(file -> alias == null && port != 22)
                                .flatMap(file -> file.entriesFor(address).stream())
                                .filter(entry -> own.isEmpty() || entry.marker().equals(KnownHosts.REVOKED)))
                .toList();
    }

    /** The name of a key's type, with which its blob begins. */
    static String typeOf(byte[] blob) {
        int length = blob.length < 4 ? -1 : ByteBuffer.wrap(blob).getInt();
        return length < 0 || length > blob.length - 4 ? "" : new String(blob, 4, length, ISO_8859_1);
    }

    Optional<TransportException> refusal() {
        return Optional.ofNullable(refusal);
    }

    /** Whether the server got as far as showing a plain key. */
    boolean wasAsked() {
        return asked;
    }

    @Override
    public int check(String host, byte[] key) {
        asked = true;
        String encoded = Base64.getEncoder().encodeToString(key);
        String subject = "the host key of " + name + " (" + fingerprint(key) + ")";
        List<KnownHosts.Entry> same =
                all.stream().filter(entry -> entry.key().equals(encoded)).toList();
        Optional<KnownHosts.Entry> revoked = same.stream()
                .filter(entry -> entry.marker().equals(KnownHosts.REVOKED))
                .findFirst();
        String scan = ShellWords.line(List.of("ssh-keyscan", "-p", String.valueOf(port), address)) + " >> "
                + ShellWords.word(first.file().toString());
        if (revoked.isPresent()) {
            refusal = new TransportException(
                    subject + " is revoked at " + place(revoked.get()), "Give the node a new host key.");
        } else if (same.stream().anyMatch(entry -> entry.marker().isEmpty())) {
            return OK;
        } else if (!own.isEmpty()) {
            String remove = ShellWords.line(
                    List.of("ssh-keygen", "-f", own.get(0).file().toString(), "-R", name));
            refusal = new TransportException(
                    subject + " has changed: " + place(own.get(0)) + " holds another",
                    "Another machine may be answering at this address. If the node or its container was rebuilt, remove the old key, then add"
                            + " the new one with --host-keys accept-new or by hand:\n  " + remove + "\n  " + scan);
        } else if (!acceptNew) {
            refusal = new TransportException(
                    subject + " is unknown: it is not in " + first.file(),
                    "Compare the fingerprint with the node's own (ssh-keygen -lf on its key in /etc/ssh), then add it with"
                            + " --host-keys accept-new or by hand:\n  " + scan);
        } else {
            try {
                first.add(name, typeOf(key), encoded);
                return OK;
            } catch (IOException e) {
                refusal = new TransportException(
                        subject + " is new, but " + first.file() + " cannot be written",
                        "Name another file with --known-hosts.");
            }
        }
        return NOT_INCLUDED;
    }

    private static String place(KnownHosts.Entry entry) {
        return entry.file() + ":" + entry.line();
    }

    private static String fingerprint(byte[] key) {
        try {
            return "SHA256:"
                    + Base64.getEncoder()
                            .withoutPadding()
                            .encodeToString(MessageDigest.getInstance("SHA-256").digest(key));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** JSch asks first for the types of key that it finds here. */
    @Override
    public HostKey[] getHostKey(@Nullable String host, @Nullable String type) {
        return keys(entry -> entry.marker().isEmpty())
                .filter(key -> type == null || type.equals(key.getType()))
                .toArray(HostKey[]::new);
    }

    /** JSch verifies a host's certificate itself, with the authorities and revoked keys that it finds here. */
    @Override
    public HostKey[] getHostKey() {
        return keys(entry -> entry.marker().equals(KnownHosts.AUTHORITY)
                        || entry.marker().equals(KnownHosts.REVOKED))
                .toArray(HostKey[]::new);
    }

    private Stream<HostKey> keys(Predicate<KnownHosts.Entry> wanted) {
        return all.stream().filter(wanted).flatMap(entry -> {
            try {
                return Stream.of(new HostKey(
                        entry.marker(), "*", HostKey.GUESS, Base64.getDecoder().decode(entry.key()), null));
            } catch (JSchException | IllegalArgumentException | IndexOutOfBoundsException e) {
                // A damaged line, or a type that JSch could not negotiate anyway.
                return Stream.empty();
            }
        });
    }

    @Override
    public String getKnownHostsRepositoryID() {
        return first.file().toString();
    }

    @Override
    public void add(HostKey key, UserInfo user) {
        throw new UnsupportedOperationException("only check() adds keys");
    }

    @Override
    public void remove(String host, String type) {
        throw new UnsupportedOperationException("keys are never removed");
    }

    @Override
    public void remove(String host, String type, byte[] key) {
        remove(host, type);
    }
}
