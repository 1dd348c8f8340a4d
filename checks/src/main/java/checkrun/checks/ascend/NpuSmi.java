package checkrun.checks.ascend;

import checkrun.checks.parser.Text;
import checkrun.checks.parser.UnreadableException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * {@code npu-smi info}, which has two rows for each chip.
 *
 * @param processes null where the tool prints no such table, as old versions do
 * @param complete whether the text ends with a rule, and a table of processes accounts for every card
 */
public record NpuSmi(
        @Nullable String version,
        @Nullable String driver,
        List<Chip> gpus,
        @Nullable List<Job> processes,
        boolean complete) {
    private static final Pattern VERSION = Pattern.compile("npu-smi\\s+(\\d\\S*)");
    private static final Pattern DRIVER = Pattern.compile("Version:\\s*([^\\s|]+)");
    private static final Pattern NO_PROCESS = Pattern.compile("(?i)no running process\\D*(\\d*)");
    private static final Pattern INTEGER = Pattern.compile("^(\\d+)$");
    private static final Pattern DECIMAL = Pattern.compile("^(-?\\d+(?:\\.\\d+)?)$");
    private static final Pattern USED = Pattern.compile("^(\\d+)/");
    private static final Pattern TOTAL = Pattern.compile("/([1-9]\\d*)$");

    /** @param index the device's number in the node; where a card has several chips it is not {@code npu} */
    public record Chip(
            long index,
            long npu,
            long chip,
            @Nullable String model,
            @Nullable String health,
            @Nullable String address,
            @Nullable Double powerW,
            @Nullable Double temperatureC,
            @Nullable Long usedMib,
            @Nullable Long totalMib) {}

    /** @param gpu the index of its chip */
    public record Job(
            long gpu, long pid, String name, @Nullable Long usedMib) {}

    public static NpuSmi parse(String text) throws UnreadableException {
        List<String> lines = Text.lines(text);
        List<Row> rows =
                lines.stream().filter(line -> line.startsWith("|")).map(Row::of).toList();
        int heading = first(rows, "health");
        int processHeading = first(rows, "process");
        if (processHeading - heading < 4 || (processHeading - heading) % 2 != 0) {
            throw new UnreadableException("it has no table with two rows for each chip");
        }
        List<Chip> chips = new ArrayList<>();
        for (int at = heading + 2; at < processHeading; at += 2) {
            chips.add(chip(rows.get(heading), rows.get(heading + 1), rows.get(at), rows.get(at + 1)));
        }
        if (chips.stream().map(Chip::index).distinct().count() < chips.size()) {
            throw new UnreadableException("two chips have the same number");
        }
        String version = Text.find(VERSION, text);
        String driver = Text.find(DRIVER, text);
        boolean ruled = lines.get(lines.size() - 1).matches("\\+[-=+]+\\+");
        if (processHeading == rows.size()) {
            return new NpuSmi(version, driver, chips, null, ruled);
        }
        List<Job> jobs = new ArrayList<>();
        Set<Long> unaccounted = new HashSet<>(chips.stream().map(Chip::npu).toList());
        for (Row row : rows.subList(processHeading + 1, rows.size())) {
            String idle = Text.find(NO_PROCESS, String.join(" ", row.cells()));
            if (idle == null) {
                jobs.add(job(rows.get(processHeading), row, chips));
            }
            String npu = idle == null ? row.wordsBefore(1).get(0) : idle;
            unaccounted.removeIf(id -> npu.isEmpty() || npu.equals(id.toString()));
        }
        return new NpuSmi(version, driver, chips, jobs, ruled && unaccounted.isEmpty());
    }

    private static int first(List<Row> rows, String heading) {
        return IntStream.range(0, rows.size())
                .filter(at -> rows.get(at).column(heading) >= 0)
                .findFirst()
                .orElse(rows.size());
    }

    private static Chip chip(Row upperHeading, Row lowerHeading, Row upper, Row lower) throws UnreadableException {
        int middle = upperHeading.column("health");
        List<String> card = upper.wordsBefore(middle);
        List<String> numbers = lower.wordsBefore(middle);
        if (card.isEmpty() || lower.cell(middle).isEmpty()) {
            throw new UnreadableException("a chip's rows are incomplete");
        }
        long npu = Long.parseLong(card.get(0));
        Map<String, String> values = upper.readings(upperHeading);
        values.putAll(lower.readings(lowerHeading));
        // Training cards work from HBM. Their other memory is the control processor's, or absent.
        String memory = values.get(values.containsKey("hbm-usage") ? "hbm-usage" : "memory-usage");
        Long total = Text.integer(TOTAL, memory);
        return new Chip(
                numbers.size() > 1 ? Long.parseLong(numbers.get(1)) : npu,
                npu,
                numbers.isEmpty() ? 0 : Long.parseLong(numbers.get(0)),
                stated(String.join(" ", card.subList(1, card.size()))),
                stated(upper.cell(middle)),
                Text.pciAddress(lower.cell(middle)),
                Text.decimal(DECIMAL, values.get("power")),
                Text.decimal(DECIMAL, values.get("temp")),
                total == null ? null : Text.integer(USED, memory),
                total);
    }

    private static @Nullable String stated(String value) {
        return value.equals("NA") ? null : Text.stated(value);
    }

    private static Job job(Row heading, Row row, List<Chip> chips) throws UnreadableException {
        List<String> place = row.wordsBefore(heading.column("process id"));
        Long pid = Text.integer(INTEGER, row.cell(heading.column("process id")));
        for (Chip chip : chips) {
            if (pid != null
                    && (place.equals(List.of("" + chip.npu(), "" + chip.chip()))
                            || place.equals(List.of("" + chip.npu())))) {
                return new Job(
                        chip.index(),
                        pid,
                        row.cell(heading.column("process name")),
                        Text.integer(INTEGER, row.cell(heading.column("process memory"))));
            }
        }
        throw new UnreadableException("a row among the processes names no chip and process");
    }

    private record Row(List<String> cells) {
        private static final Pattern NAME_AND_UNIT = Pattern.compile("([^()]+)\\([^()]*\\)");

        static Row of(String line) {
            return new Row(Stream.of(line.substring(1).split("\\|", -1))
                    .map(String::strip)
                    .toList());
        }

        int column(String heading) {
            return IntStream.range(0, cells.size())
                    .filter(at -> cells.get(at).toLowerCase(Locale.ROOT).startsWith(heading))
                    .findFirst()
                    .orElse(-1);
        }

        String cell(int column) {
            return column >= 0 && column < cells.size() ? cells.get(column) : "";
        }

        List<String> wordsBefore(int column) {
            return cells.stream()
                    .limit(Math.max(0, column))
                    .flatMap(cell -> Text.words(cell).stream())
                    .toList();
        }

        /** One cell holds several readings. They get their headings' names only if there is one for each. */
        Map<String, String> readings(Row heading) {
            Map<String, String> named = new HashMap<>();
            for (int column = 0; column < heading.cells.size(); column++) {
                List<String> names = NAME_AND_UNIT
                        .matcher(heading.cell(column))
                        .results()
                        .map(name -> name.group(1).strip().toLowerCase(Locale.ROOT))
                        .toList();
                List<String> values = Text.words(cell(column).replaceAll(" */ *", "/"));
                for (int at = 0; at < names.size() && names.size() == values.size(); at++) {
                    named.put(names.get(at), values.get(at));
                }
            }
            return named;
        }
    }
}
