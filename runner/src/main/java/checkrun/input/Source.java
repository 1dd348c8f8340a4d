package checkrun.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The text of a file on disk or in the jar.
 *
 * @param path null for a built-in
 */
public record Source(String name, @Nullable Path path, String text, String sha256) {
    private static final int MAX_BYTES = 32 << 20;

    /** A name is a path if that exists, and otherwise a built-in below {@code folder}. */
    public static Optional<Source> find(String name, String folder, Problems problems) {
        Path path = Path.of(name);
        if (Files.exists(path) && !Files.isDirectory(path)) {
            return read(path, problems);
        }
        Optional<Source> builtIn = builtIn(folder, name);
        if (builtIn.isEmpty()) {
            problems.error(
                    Position.of(name), Files.isDirectory(path) ? "this is a folder, not a file" : "no such file");
        }
        return builtIn;
    }

    public static Optional<Source> read(Path path, Problems problems) {
        Position at = Position.of(path.toString());
        try (InputStream in = Files.newInputStream(path)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length <= MAX_BYTES) {
                return Optional.of(of(path.toString(), path, bytes));
            }
            problems.error(at, "the file is over the limit of " + (MAX_BYTES >> 20) + " MiB");
        } catch (CharacterCodingException e) {
            problems.error(at, "the file is not UTF-8 text; save it as UTF-8");
        } catch (IOException e) {
            problems.error(at, "cannot read the file: " + reason(e));
        }
        return Optional.empty();
    }

    /** The name may repeat the folder and leave out ".yaml". */
    public static Optional<Source> builtIn(String folder, String name) {
        String file = name.startsWith(folder + "/") ? name : folder + "/" + name;
        String resource = file.matches(".*\\.\\w+") ? file : file + ".yaml";
        if (resource.contains("..")) {
            return Optional.empty();
        }
        try (InputStream in = Source.class.getResourceAsStream("/" + resource)) {
            return in == null ? Optional.empty() : Optional.of(of("builtin:" + resource, null, in.readAllBytes()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The JDK's message for the commonest failures is only the path. */
    public static String reason(IOException e) {
        if (e instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        if (e instanceof AccessDeniedException) {
            return "permission denied";
        }
        return e instanceof FileSystemException failure
                ? requireNonNullElse(failure.getReason(), "a file is in the way")
                : String.valueOf(e.getMessage());
    }

    private static Source of(String name, @Nullable Path path, byte[] bytes) throws CharacterCodingException {
        boolean wide = bytes.length >= 2 && ((bytes[0] == -1 && bytes[1] == -2) || (bytes[0] == -2 && bytes[1] == -1));
        Charset charset = wide ? StandardCharsets.UTF_16 : UTF_8;
        String text = charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        try {
            String hash = HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
            return new Source(name, path, text.startsWith("\uFEFF") ? text.substring(1) : text, hash);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
