package checkrun.transport.ssh;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.jcraft.jsch.JSch;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.KeyPair;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** A private key on disk. It is shared by all hosts, so that its passphrase is asked for once, and only if it is needed. */
final class KeyFile {
    private static final String MAGIC = "openssh-key-v1\0";

    private final Path path;
    private final BiFunction<Path, Boolean, Optional<String>> passphrases;
    private @Nullable KeyPair pair;
    private @Nullable String trouble;

    KeyFile(Path path, BiFunction<Path, Boolean, Optional<String>> passphrases) {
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

    /** OpenSSH's format keeps the public half in the clear, after the cipher, its parameters and a count. */
    private Optional<byte[]> embeddedBlob() {
        try {
            String armoured = Files.readString(path, ISO_8859_1);
            if (!armoured.contains("BEGIN OPENSSH PRIVATE KEY")) {
                return Optional.empty();
            }
            ByteBuffer fields =
                    ByteBuffer.wrap(Base64.getMimeDecoder().decode(armoured.replaceAll("-----.*-----", "")));
            int at = MAGIC.length();
            for (int i = 0; i < 3; i++) {
                at += 4 + fields.getInt(at);
            }
            return Optional.of(Arrays.copyOfRange(
                    fields.array(), at + 8, Math.min(fields.limit(), at + 8 + fields.getInt(at + 4))));
        } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException e) {
            return Optional.empty();
        }
    }

    /** Of a key that is locked or held by an agent, without the passphrase where that can be. */
    synchronized Optional<byte[]> publicKey(boolean mayAsk) {
        Optional<byte[]> beside = pair != null && !pair.isEncrypted()
                ? Optional.empty()
                : embeddedBlob().or(() -> publicBlob(Path.of(path + ".pub"))).or(() -> publicBlob(path));
        return beside.or(() -> unlocked(mayAsk).map(KeyPair::getPublicKeyBlob));
    }

    synchronized Optional<byte[]> sign(byte[] data, String algorithm, boolean mayAsk) {
        return unlocked(mayAsk).map(key -> key.getSignature(data, algorithm.replace("-cert-v01@openssh.com", "")));
    }

    synchronized String trouble() {
        return requireNonNullElse(trouble, "it could not sign");
    }

    private Optional<KeyPair> unlocked(boolean mayAsk) {
        if (pair != null && pair.isEncrypted() && trouble == null) {
            Optional<String> passphrase = passphrases.apply(path, mayAsk);
            if (passphrase.isEmpty()) {
                trouble = "it needs a passphrase";
            } else if (!pair.decrypt(passphrase.get().getBytes(UTF_8))) {
                trouble = "the passphrase is wrong";
            }
        }
        return trouble == null ? Optional.ofNullable(pair) : Optional.empty();
    }
}
