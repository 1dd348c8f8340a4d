package checkrun.profiling.output;

import checkrun.profiling.file.Database;
import checkrun.profiling.file.ProfileException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run's output folder. Nothing in it changes before {@link #commit}, and then only this run's tables and files. */
public final class Results implements AutoCloseable {
    public static final String DATABASE = "cluster_analysis.db";

    private final Path root;
    private final Path folder;
    private final Export export;
    private final Drafts drafts = new Drafts();
    private final Set<String> tables = new LinkedHashSet<>();
    private final Set<String> replaced = new HashSet<>();
    private final Set<String> sheets = new LinkedHashSet<>();
    private @Nullable Database database;
    private @Nullable FileChannel lock;

    /** @param subfolder for the files of one recipe; may be empty */
    public Results(Path root, String subfolder, Export export) {
        this.root = root;
        this.folder = root.resolve(subfolder);
        this.export = export;
    }

    public Path folder() {
        return folder;
    }

    public Export export() {
        return export;
    }

    public Drafts drafts() {
        return drafts;
    }

    /** The database tables that got rows. */
    public Set<String> tables() {
        return tables;
    }

    /** Appends to what this run has added under that name. An empty table removes an earlier run's. */
    public void add(Table table) {
        if (export == Export.DB) {
            addToDatabase(table);
            return;
        }
        Path file = folder.resolve(table.file());
        drafts.outdate(file);
        if (table.file().endsWith(".xlsx")) {
            // There is one for each rank, and an earlier run may have had other ranks.
            String kind = table.file().replaceFirst("-?\\d+\\.xlsx$", "");
            Stream.ofNullable(folder.toFile().list())
                    .flatMap(Arrays::stream)
                    .filter(name -> name.matches(Pattern.quote(kind) + "-?\\d+\\.xlsx"))
                    .forEach(name -> drafts.outdate(folder.resolve(name)));
        }
        if (table.rows().isEmpty()) {
            return;
        }
        boolean first = sheets.add(table.file());
        drafts.append(file, out -> {
            if (table.file().endsWith(".xlsx")) {
                Sheets.xlsx(table, out);
            } else {
                Sheets.csv(table, first, out);
            }
        });
    }

    /** Whatever the export type. */
    public void addToDatabase(Table table) {
        if (table.rows().isEmpty() && database == null && !Files.exists(root.resolve(DATABASE))) {
            return;
        }
        if (replaced.add(table.name())) {
            database().execute("DROP TABLE IF EXISTS " + Database.quoted(table.name()));
        }
        if (!table.rows().isEmpty()) {
            table.appendTo(database());
            tables.add(table.name());
        }
    }

    /**
     * Adds a table that has rows, and after them those of a query on another database. SQLite copies millions of rows
     * several times faster by itself.
     */
    public void add(Table table, Path source, String query) {
        if (export != Export.DB) {
            try (Database db = Database.read(source)) {
                db.each(query, row -> table.add(row.values()));
            }
            add(table);
            return;
        }
        addToDatabase(table);
        database().attach(source, "source");
        database().execute("INSERT INTO main." + Database.quoted(table.name()) + " " + query);
        database().execute("DETACH source");
    }

    private Database database() {
        if (database == null) {
            Path file = root.resolve(DATABASE);
            drafts.of(file);
            // Recipes that run side by side would otherwise lose each other's tables.
            try {
                lock = FileChannel.open(
                        root.resolve(".lock"),
                        StandardOpenOption.CREATE,
                        StandardOpenOption.WRITE,
                        LinkOption.NOFOLLOW_LINKS);
                lock.lock();
            } catch (IOException e) {
                // Some network file systems have no locks.
            }
            if (file.toFile().length() > 0) {
                try {
                    Database.verify(file);
                } catch (ProfileException e) {
                    throw ProfileException.unwritable(
                            root, e.getMessage() + "; close it or move it away, or name another folder with -o");
                }
                drafts.copy(file, file);
            }
            database = Database.draft(drafts.of(file), file);
        }
        return database;
    }

    /** @return the files written */
    public List<Path> commit() {
        if (database != null) {
            database.close();
        }
        if (export == Export.NOTEBOOK && !sheets.isEmpty()) {
            Notebook.write(drafts, folder, sheets);
        }
        return drafts.commit();
    }

    @Override
    public void close() {
        try {
            if (database != null) {
                database.close();
            }
            if (lock != null) {
                lock.close();
            }
        } catch (IOException e) {
            throw ProfileException.unwritable(root, e);
        } finally {
            drafts.close();
        }
    }
}
