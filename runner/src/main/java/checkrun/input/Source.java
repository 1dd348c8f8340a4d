package checkrun.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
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
    private static final int MAX_BYTES = 10 << 20;
    private static final int MAX_LINES = 1_000_000;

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
        try (InputStream in = Files.newInputStream(path)) {
            return read(path.toString(), path, in, problems);
        } catch (IOException e) {
            problems.error(Position.of(path.toString()), "cannot read the file: " + reason(e));
            return Optional.empty();
        }
    }

    public static Optional<Source> read(String name, @Nullable Path path, InputStream in, Problems problems) {
        Position at = Position.of(name);
        try {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                problems.error(at, "the file is over the limit of " + (MAX_BYTES >> 20) + " MiB");
                return Optional.empty();
            }
            Optional<Source> source = of(name, path, bytes);
            if (source.isEmpty()) {
                problems.error(at, "this is not text in UTF-8, UTF-16 or GBK; save it as UTF-8, and a workbook as CSV");
            } else if (source.get().text().lines().count() > MAX_LINES) {
                problems.error(at, "the file is over the limit of " + MAX_LINES + " lines");
                return Optional.empty();
            }
            return source;
        } catch (IOException e) {
            problems.error(at, "cannot read the file: " + reason(e));
            return Optional.empty();
        }
    }

    public static Optional<Source> builtIn(String folder, String name) {
        String resource = resource(folder, name);
        if (resource.contains("..")) {
            return Optional.empty();
        }
        try (InputStream in = Source.class.getResourceAsStream("/" + resource)) {
            return in == null ? Optional.empty() : of(BUILT_IN + resource, null, in.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static final String BUILT_IN = "builtin:";

    /** A file as a record kept it. */
    public static Source recorded(String identity, String text) {
        return of(identity, identity.startsWith(BUILT_IN) ? null : Path.of(identity), text.getBytes(UTF_8))
                .orElse(new Source(identity, null, "", ""));
    }

    /** The same for one file, however it was reached. */
    public String identity() {
        return path == null ? name : path.toAbsolutePath().normalize().toString();
    }

    /** The name may repeat the folder and leave out ".yaml". */
    public static String resource(String folder, String name) {
        String file = name.startsWith(folder + "/") ? name : folder + "/" + name;
        return file.matches(".*\\.\\w+") ? file : file + ".yaml";
    }

    /** The JDK's message for the commonest failures is only the path. */
    public static String reason(Exception e) {
        if (e instanceof UncheckedIOException wrapped) {
            return reason(requireNonNull(wrapped.getCause()));
        }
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

    private static Optional<Source> of(String name, @Nullable Path path, byte[] bytes) {
        try {
            String hash = HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
            return Encodings.decode(bytes).map(text -> new Source(name, path, text, hash));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
