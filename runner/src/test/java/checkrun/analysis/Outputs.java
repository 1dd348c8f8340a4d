package checkrun.analysis;

import static java.util.stream.Collectors.toList;

import checkrun.profiling.file.Database;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;

/** Reads what an analysis wrote, with every cell as text, under the names that the corpus gives its files. */
record Outputs(Path folder) {
    static List<Map<String, String>> csv(Path file) {
        try (CSVParser rows = CSVFormat.DEFAULT.builder().setHeader().get().parse(Files.newBufferedReader(file))) {
            return rows.stream()
                    .<Map<String, String>>map(row -> new LinkedHashMap<>(row.toMap()))
                    .collect(toList());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<Map<String, String>> query(Path file, String sql) {
        try (Database db = Database.read(file)) {
            List<String> columns = db.columnsOfQuery(sql);
            return db.list(sql, row -> {
                Map<String, String> cells = new LinkedHashMap<>();
                IntStream.range(0, columns.size())
                        .forEach(i -> cells.put(
                                columns.get(i), Objects.toString(row.values().get(i), "")));
                return cells;
            });
        }
    }

    static List<Path> files(Path folder) {
        try (Stream<Path> all = Files.exists(folder) ? Files.walk(folder) : Stream.empty()) {
            return all.filter(file -> Files.isRegularFile(file) && !file.endsWith(".lock"))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Each file's name with a hash of its bytes. */
    static Map<Path, Integer> contents(Path folder) throws IOException {
        Map<Path, Integer> contents = new TreeMap<>();
        for (Path file : files(folder)) {
            contents.put(file, Arrays.hashCode(Files.readAllBytes(file)));
        }
        return contents;
    }

    Path root() {
        return folder.resolve("cluster_analysis_output");
    }

    Path database() {
        return root().resolve("cluster_analysis.db");
    }

    List<String> tables() {
        return Files.exists(database())
                ? query(database(), "SELECT name FROM sqlite_master").stream()
                        .map(row -> row.get("name"))
                        .toList()
                : List.of();
    }

    List<Map<String, String>> table(String name) {
        return query(database(), "SELECT * FROM " + name);
    }

    /** Each row's cells joined by spaces. */
    List<String> rows(String sql) {
        return rows(database(), sql);
    }

    static List<String> rows(Path file, String sql) {
        return query(file, sql).stream()
                .map(row -> String.join(" ", row.values()))
                .toList();
    }
}
