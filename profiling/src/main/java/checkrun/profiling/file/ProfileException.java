package checkrun.profiling.file;

import static java.util.Objects.requireNonNull;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Why an analysis, or one rank's part of it, cannot go on. The message is for the user. */
public final class ProfileException extends RuntimeException {
    public enum Kind {
        /** The flags or the folder are wrong. */
        BAD_INPUT,
        /** A file is damaged, or lacks what is asked of it. */
        UNUSABLE,
        UNWRITABLE
    }

    private final Kind kind;

    private ProfileException(Kind kind, String message) {
        super(message);
        this.kind = kind;
    }

    public static ProfileException badInput(String message) {
        return new ProfileException(Kind.BAD_INPUT, message);
    }

    public static ProfileException unusable(String message) {
        return new ProfileException(Kind.UNUSABLE, message);
    }

    public static ProfileException unusable(Path file, String cause) {
        return unusable(file + ": " + cause);
    }

    public static ProfileException unreadable(Path file, IOException cause) {
        return unusable(file, reason(cause));
    }

    public static ProfileException unwritable(Path file, String cause) {
        return new ProfileException(Kind.UNWRITABLE, "cannot write " + file + ": " + cause);
    }

    public static ProfileException unwritable(Path file, IOException cause) {
        return unwritable(file, reason(cause));
    }

    public Kind kind() {
        return kind;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }

    private static String reason(IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return "no such file";
        }
        if (cause instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (cause instanceof FileAlreadyExistsException other) {
            return other.getFile() + " is in the way";
        }
        if (cause instanceof FileSystemException system && system.getReason() != null) {
            return system.getReason();
        }
        return cause instanceof EOFException ? "the file is cut off" : String.valueOf(cause.getMessage());
    }
}
