package checkrun.transport.ssh;

import checkrun.text.ShellWords;
import checkrun.transport.TransportException;
import com.jcraft.jsch.HostKey;
import com.jcraft.jsch.HostKeyRepository;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.UserInfo;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides on one target's host key, and keeps the reason for a refusal. */
final class HostKeyCheck implements HostKeyRepository {
    private final SshTarget target;
    private final Path file;
    private final List<KnownHosts.Entry> own;
    private final List<KnownHosts.Entry> accepted;
    private final List<KnownHosts.Entry> all = new ArrayList<>();
    private volatile @Nullable TransportException refusal;

    HostKeyCheck(KnownHosts known, SshTarget target) {
        this.target = target;
        this.file = known.file();
        all.addAll(known.entriesFor(target.hostKeyName()));
        this.own = all.stream().filter(entry -> !entry.revoked()).toList();
        all.addAll(target.port() == 22 ? List.of() : known.entriesFor(target.address()));
        // As in OpenSSH, the key for port 22 may vouch for another port; but a container's other key is not a change.
        this.accepted =
                own.isEmpty() ? all.stream().filter(entry -> !entry.revoked()).toList() : own;
    }

    Optional<TransportException> refusal() {
        return Optional.ofNullable(refusal);
    }

    @Override
    public int check(String host, byte[] key) {
        String encoded = Base64.getEncoder().encodeToString(key);
        String subject = "the host key of " + target.hostKeyName() + " (" + fingerprint(key) + ")";
        Optional<KnownHosts.Entry> revoked = all.stream()
                .filter(entry -> entry.revoked() && entry.key().equals(encoded))
                .findFirst();
        if (revoked.isEmpty() && accepted.stream().anyMatch(entry -> entry.key().equals(encoded))) {
            return OK;
        }
        String scan = ShellWords.line(List.of("ssh-keyscan", "-p", String.valueOf(target.port()), target.address()))
                + " >> " + ShellWords.word(file.toString());
        if (revoked.isPresent()) {
            refusal = new TransportException(
                    subject + " is revoked at " + revoked.get().place(), "Give the node a new host key.");
        } else if (own.isEmpty()) {
            refusal = new TransportException(
                    subject + " is unknown: it is not in " + file,
                    "Compare the fingerprint with the node's own (ssh-keygen -lf on its key in /etc/ssh), then add it:\n  "
                            + scan);
        } else {
            String place = own.get(0).place();
            String remove = ShellWords.line(
                    List.of("ssh-keygen", "-f", place.replaceFirst(":\\d+$", ""), "-R", target.hostKeyName()));
            refusal = new TransportException(
                    subject + " has changed: " + place + " holds another",
                    "Another machine may be answering at this address. If the node or its container was rebuilt, replace the key:\n  "
                            + remove + "\n  " + scan);
        }
        return NOT_INCLUDED;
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
        List<HostKey> keys = new ArrayList<>();
        for (KnownHosts.Entry entry : accepted) {
            try {
                if (type == null || type.equals(entry.type())) {
                    keys.add(new HostKey(
                            target.hostKeyName(), Base64.getDecoder().decode(entry.key())));
                }
            } catch (JSchException | IllegalArgumentException | IndexOutOfBoundsException ignored) {
                // A damaged line, or a type that JSch could not negotiate anyway.
            }
        }
        return keys.toArray(HostKey[]::new);
    }

    @Override
    public HostKey[] getHostKey() {
        return getHostKey(null, null);
    }

    @Override
    public String getKnownHostsRepositoryID() {
        return file.toString();
    }

    @Override
    public void add(HostKey key, UserInfo user) {
        throw new UnsupportedOperationException("known_hosts is never written");
    }

    @Override
    public void remove(String host, String type) {
        throw new UnsupportedOperationException("known_hosts is never written");
    }

    @Override
    public void remove(String host, String type, byte[] key) {
        remove(host, type);
    }
}
