package checkrun.profiling.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.sqlite.JDBC;

/** One connection to a SQLite file, for one thread. */
public final class Database implements AutoCloseable {
    private static final byte[] MAGIC = "SQLite format 3\0".getBytes(UTF_8);
    private static final int BATCH = 4096;

    /** Columns count from 0. */
    public final class Row {
        private final ResultSet set;

        private Row(ResultSet set) {
            this.set = set;
        }

        public long whole(int column) {
            return guarded(() -> set.getLong(column + 1));
        }

        public double real(int column) {
            return guarded(() -> set.getDouble(column + 1));
        }

        /** Empty for NULL. */
        public String text(int column) {
            return guarded(() -> requireNonNullElse(set.getString(column + 1), ""));
        }

        public boolean isNull(int column) {
            return guarded(() -> set.getObject(column + 1) == null);
        }

        public List<@Nullable Object> values() {
            return guarded(() -> {
                List<@Nullable Object> values = new ArrayList<>();
                int count = set.getMetaData().getColumnCount();
                for (int column = 1; column <= count; column++) {
                    Object value = set.getObject(column);
                    values.add(value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value);
                }
                return values;
            });
        }
    }

    private interface Call<T> {
        T make() throws SQLException;
    }

    private final Path path;
    private final boolean writing;
    private final Connection connection;
    private @Nullable Set<String> tables;

    private Database(Path path, String uri, boolean writing) {
        this.path = path;
        this.writing = writing;
        try {
            connection = JDBC.createConnection("jdbc:sqlite:" + uri, new Properties());
        } catch (SQLException e) {
            if (e.getCause() != null) {
                throw ProfileException.unwritable(
                        Path.of(System.getProperty("org.sqlite.tmpdir", System.getProperty("java.io.tmpdir"))),
                        "SQLite's library is unpacked and run there; name another folder with "
                                + "JAVA_TOOL_OPTIONS=-Dorg.sqlite.tmpdir=DIR");
            }
            throw failure(e);
        }
    }

    /** Takes no lock and leaves no journal beside the file. */
    public static Database read(Path file) {
        return new Database(file, readOnly(file), false);
    }

    /**
     * Opens a private copy, which needs no journal: it is thrown away if anything fails.
     *
     * @param named the file that messages speak of
     */
    public static Database draft(Path file, Path named) {
        Database database = new Database(named, "file:" + file.toUri().getRawPath(), true);
        database.each("PRAGMA journal_mode = OFF", row -> {});
        database.execute("PRAGMA synchronous = OFF");
        return database;
    }

    public static Database inMemory(Path named) {
        return new Database(named, ":memory:", false);
    }

    private static String readOnly(Path file) {
        verify(file);
        return "file:" + file.toUri().getRawPath() + "?mode=ro&immutable=1";
    }

    /** SQLite itself notices a cut only when it reaches the missing pages. */
    public static void verify(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            ByteBuffer header = ByteBuffer.wrap(in.readNBytes(100));
            if (header.limit() < 100 || !Arrays.equals(header.array(), 0, 16, MAGIC, 0, 16)) {
                throw ProfileException.unusable(
                        file, header.limit() == 0 ? "the file is empty" : "it is cut off, or not a SQLite database");
            }
            long pageSize = header.getShort(16) == 1 ? 65536 : Short.toUnsignedInt(header.getShort(16));
            long whole = pageSize * Integer.toUnsignedLong(header.getInt(28));
            if (header.getInt(24) == header.getInt(92) && Files.size(file) < whole) {
                throw ProfileException.unusable(
                        file, "the file is cut off: it has " + Files.size(file) + " of " + whole + " bytes");
            }
            for (String suffix : List.of("-wal", "-journal")) {
                Path journal = file.resolveSibling(file.getFileName() + suffix);
                if (Files.exists(journal) && Files.size(journal) > 0) {
                    throw ProfileException.unusable(
                            file,
                            "another program is writing it, or stopped halfway: there is " + journal.getFileName());
                }
            }
        } catch (IOException e) {
            throw ProfileException.unreadable(file, e);
        }
    }

    public static String quoted(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    public Path path() {
        return path;
    }

    public void attach(Path file, String name) {
        execute("ATTACH ? AS " + quoted(name), readOnly(file));
    }

    public boolean has(String table) {
        if (tables == null) {
            tables = Set.copyOf(list("SELECT name FROM sqlite_master", row -> row.text(0)));
        }
        return tables.contains(table);
    }

    /** @param advice how to get a capture that has them */
    public void require(String advice, String... needed) {
        for (String table : needed) {
            if (!has(table)) {
                throw ProfileException.unusable(path, "it has no table " + table + "; " + advice);
            }
        }
    }

    public List<String> columns(String table) {
        return list("SELECT name FROM pragma_table_info(?)", row -> row.text(0), table);
    }

    public List<String> columnsOfQuery(String sql) {
        return guarded(() -> {
            try (PreparedStatement statement = connection.prepareStatement(sql)) {
                ResultSetMetaData shape = statement.getMetaData();
                List<String> names = new ArrayList<>();
                for (int column = 1; column <= shape.getColumnCount(); column++) {
                    names.add(shape.getColumnLabel(column));
                }
                return names;
            }
        });
    }

    public <T> List<T> list(String sql, Function<Row, T> reader, Object... arguments) {
        List<T> all = new ArrayList<>();
        each(sql, row -> all.add(reader.apply(row)), arguments);
        return all;
    }

    public void each(String sql, Consumer<Row> reader, Object... arguments) {
        guarded(() -> {
            try (PreparedStatement statement = bound(connection.prepareStatement(sql), Arrays.asList(arguments));
                    ResultSet set = statement.executeQuery()) {
                Row row = new Row(set);
                while (set.next()) {
                    reader.accept(row);
                }
                return true;
            }
        });
    }

    public void execute(String sql, Object... arguments) {
        tables = null;
        guarded(() -> {
            try (PreparedStatement statement = bound(connection.prepareStatement(sql), Arrays.asList(arguments))) {
                return statement.execute();
            }
        });
    }

    public void executeForEach(String sql, List<? extends List<? extends @Nullable Object>> rows) {
        execute("BEGIN");
        guarded(() -> {
            try (PreparedStatement statement = connection.prepareStatement(sql)) {
                int count = 0;
                for (List<? extends @Nullable Object> row : rows) {
                    bound(statement, row).addBatch();
                    if (++count % BATCH == 0) {
                        statement.executeBatch();
                    }
                }
                return statement.executeBatch();
            }
        });
        execute("COMMIT");
    }

    private static PreparedStatement bound(PreparedStatement statement, List<? extends @Nullable Object> values)
            throws SQLException {
        for (int i = 0; i < values.size(); i++) {
            statement.setObject(i + 1, values.get(i));
        }
        return statement;
    }

    private <T> T guarded(Call<T> call) {
        try {
            return call.make();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private ProfileException failure(SQLException e) {
        // The driver wraps SQLite's own words: "[CODE] general text (the cause)".
        String cause = String.valueOf(e.getMessage()).replaceFirst("(?s)^\\[\\w+] [^(]*\\((.*)\\)$", "$1");
        return writing ? ProfileException.unwritable(path, cause) : ProfileException.unusable(path, cause);
    }

    @Override
    public void close() {
        guarded(() -> {
            connection.close();
            return true;
        });
    }
}
