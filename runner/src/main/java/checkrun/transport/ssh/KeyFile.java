package checkrun.transport.ssh;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.jcraft.jsch.JSch;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.KeyPair;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A private key on disk. It is shared by all hosts, so that its passphrase is asked for once, and only if it is needed. */
final class KeyFile {
    private final Path path;
    private final Function<Path, Optional<String>> passphrases;
    private @Nullable KeyPair pair;
    private @Nullable String trouble;

    KeyFile(Path path, Function<Path, Optional<String>> passphrases) {
        this.path = path;
        this.passphrases = passphrases;
        try {
            pair = KeyPair.load(new JSch(), Files.readAllBytes(path), null);
        } catch (IOException e) {
            trouble = Files.exists(path) ? "it cannot be read" : "there is no such file";
        } catch (JSchException | RuntimeException e) {
            trouble = "it is not a private key of a kind that checkrun reads";
        }
    }

    /** The key or certificate in a .pub file. */
    static Optional<byte[]> publicBlob(Path file) {
        try {
            String[] words = Files.readString(file, ISO_8859_1).strip().split("\\s+", 3);
            return words.length < 2 || words[0].startsWith("-")
                    ? Optional.empty()
                    : Optional.of(Base64.getDecoder().decode(words[1]));
        } catch (IOException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    /** Beside a key that is locked or held by an agent, its .pub file answers. */
    synchronized Optional<byte[]> publicKey() {
        Optional<byte[]> beside = pair != null && !pair.isEncrypted()
                ? Optional.empty()
                : publicBlob(Path.of(path + ".pub")).or(() -> publicBlob(path));
        return beside.or(() -> unlocked().map(KeyPair::getPublicKeyBlob));
    }

    synchronized Optional<byte[]> sign(byte[] data, String algorithm) {
        return unlocked().map(key -> key.getSignature(data, algorithm.replace("-cert-v01@openssh.com", "")));
    }

    synchronized String trouble() {
        return requireNonNullElse(trouble, "it could not sign");
    }

    private Optional<KeyPair> unlocked() {
        if (pair != null && pair.isEncrypted() && trouble == null) {
            Optional<String> passphrase = passphrases.apply(path);
            if (passphrase.isEmpty()) {
                trouble = "it needs a passphrase";
            } else if (!pair.decrypt(passphrase.get().getBytes(UTF_8))) {
                trouble = "the passphrase is wrong";
            }
        }
        return trouble == null ? Optional.ofNullable(pair) : Optional.empty();
    }
}
