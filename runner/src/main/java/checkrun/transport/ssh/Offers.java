package checkrun.transport.ssh;

import static java.util.stream.Collectors.joining;

import com.jcraft.jsch.Identity;
import com.jcraft.jsch.IdentityRepository;
import java.util.Base64;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Vector;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The keys to offer in one login, and what became of each. */
final class Offers implements IdentityRepository {
    /** Empty if it cannot sign. */
    interface Signer {
        Optional<byte[]> sign(byte[] data, String algorithm);
    }

    private final Map<String, Identity> byBlob = new LinkedHashMap<>();
    private final Map<String, String> fates = Collections.synchronizedMap(new LinkedHashMap<>());

    private volatile boolean asked;

    /** Whether the login got as far as wanting keys. */
    boolean wereAsked() {
        return asked;
    }

    /** A key that is there already, from another place, is not offered twice: a server allows few attempts. */
    void offer(String name, byte[] blob, Signer signer, Supplier<String> trouble) {
        if (HostKeyCheck.typeOf(blob).matches("sk-.*|ssh-dss.*")) {
            passOver(name, "checkrun cannot use FIDO or DSA keys");
        } else if (byBlob.putIfAbsent(Base64.getEncoder().encodeToString(blob), new Offer(name, blob, signer, trouble))
                == null) {
            fates.put(name, "not reached");
        }
    }

    void passOver(String name, String why) {
        fates.putIfAbsent(name, why);
    }

    String account() {
        return fates.isEmpty()
                ? "there was no key to offer"
                : fates.entrySet().stream()
                        .map(fate -> fate.getKey() + ": " + fate.getValue())
                        .collect(joining("; "));
    }

    @Override
    @SuppressWarnings("JdkObsolete") // JSch's interface.
    public Vector<Identity> getIdentities() {
        asked = true;
        return new Vector<>(byBlob.values());
    }

    @Override
    public String getName() {
        return "checkrun";
    }

    @Override
    public int getStatus() {
        return RUNNING;
    }

    @Override
    public boolean add(byte[] identity) {
        return false;
    }

    @Override
    public boolean remove(byte[] blob) {
        return false;
    }

    @Override
    public void removeAll() {}

    private final class Offer implements Identity {
        private final String name;
        private final byte[] blob;
        private final Signer signer;
        private final Supplier<String> trouble;

        Offer(String name, byte[] blob, Signer signer, Supplier<String> trouble) {
            this.name = name;
            this.blob = blob;
            this.signer = signer;
            this.trouble = trouble;
        }

        @Override
        public byte[] getPublicKeyBlob() {
            fates.put(name, "the server refused it");
            return blob;
        }

        @Override
        public byte @Nullable [] getSignature(byte[] data) {
            return getSignature(data, getAlgName());
        }

        /** Called only once the server has said that it would take this key. */
        @Override
        public byte @Nullable [] getSignature(byte[] data, String algorithm) {
            Optional<byte[]> signature = signer.sign(data, algorithm);
            fates.put(name, signature.isPresent() ? "the server knew it, but did not let it in alone" : trouble.get());
            return signature.orElse(null);
        }

        @Override
        public String getAlgName() {
            return HostKeyCheck.typeOf(blob);
        }

        @Override
        public String getName() {
            return name;
        }

        @Override
        public boolean setPassphrase(byte[] passphrase) {
            return true;
        }

        @Override
        public boolean isEncrypted() {
            return false;
        }

        @Override
        public void clear() {}
    }
}
