package checkrun.history;

import checkrun.input.BadInputException;
import checkrun.input.Source;
import checkrun.record.RunRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A record that was named on the command line. A bundle stays unpacked until this is closed. */
public final class OpenRun implements AutoCloseable {
    private final RunRecord record;
    private final @Nullable Scratch unpacked;

    private OpenRun(RunRecord record, @Nullable Scratch unpacked) {
        this.record = record;
        this.unpacked = unpacked;
    }

    public static OpenRun of(Runs runs, String name) throws BadInputException {
        Path place = runs.find(name);
        Scratch scratch = null;
        try {
            if (!Files.isDirectory(place)) {
                scratch = Scratch.create();
                Archive.unpack(place, scratch.folder());
            }
            Path folder = scratch == null ? place : scratch.folder();
            if (Files.isReadable(folder) && !RunRecord.isAt(folder)) {
                throw new IOException("it holds no run.json");
            }
            return new OpenRun(RunRecord.read(folder, place), scratch);
        } catch (IOException e) {
            if (scratch != null) {
                scratch.close();
            }
            throw unreadable(place, e);
        }
    }

    public static BadInputException unreadable(Path place, IOException cause) {
        String file = cause instanceof NoSuchFileException missing
                ? Path.of(missing.getFile()).getFileName() + ": "
                : "";
        return new BadInputException("cannot read the run " + place + ": " + file + Source.reason(cause));
    }

    public RunRecord record() {
        return record;
    }

    @Override
    public void close() {
        if (unpacked != null) {
            unpacked.close();
        }
    }
}
