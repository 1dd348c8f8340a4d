package checkrun.profiling.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Streams a CSV file by its header, since columns differ between profiler versions. */
public final class CsvFile {
    private CsvFile() {}

    /** @return the header */
    public static List<String> read(Path file, List<String> needed, Consumer<CSVRecord> reader) {
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setHeader()
                .setAllowMissingColumnNames(true)
                .setTrim(true)
                .get();
        try (BufferedReader text = new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
            text.mark(1);
            if (text.read() != '\uFEFF') {
                text.reset();
            }
            CSVParser csv = format.parse(text);
            List<String> header = csv.getHeaderNames();
            for (String column : needed) {
                if (!header.contains(column)) {
                    throw ProfileException.unusable(
                            file, header.isEmpty() ? "the file is empty" : "it has no column '" + column + "'");
                }
            }
            for (CSVRecord row : csv) {
                if (row.size() < header.size()) {
                    throw ProfileException.unusable(file, "the file is cut off at line " + csv.getCurrentLineNumber());
                }
                reader.accept(row);
            }
            return header;
        } catch (IOException e) {
            throw ProfileException.unreadable(file, e);
        } catch (UncheckedIOException e) {
            throw ProfileException.unusable(file, "it is cut off, or not CSV: " + e.getMessage());
        } catch (NumberFormatException | ArithmeticException e) {
            throw ProfileException.unusable(file, "it has text where a number belongs, or a number out of range");
        }
    }
}
