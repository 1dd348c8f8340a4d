package checkrun.report;

import static java.util.stream.Collectors.joining;

import checkrun.expression.Values;
import checkrun.text.Printable;
import checkrun.text.ShellWords;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The document of {@code checkrun inventory}. Port and user are null where the inventory does not state them. */
public record HostListing(List<Entry> hosts) {
    public record Entry(
            String name,
            String address,
            @Nullable Integer port,
            @Nullable String user,
            List<String> groups,
            Map<String, Object> vars) {}

    public String render() {
        List<List<String>> rows =
                new ArrayList<>(List.of(List.of("name", "address", "port", "user", "groups", "vars")));
        for (Entry host : hosts) {
            String vars = host.vars().entrySet().stream()
                    .map(variable -> variable.getKey() + "=" + ShellWords.word(Values.text(variable.getValue())))
                    .collect(joining(" "));
            rows.add(Stream.of(
                            host.name(),
                            host.address(),
                            host.port(),
                            host.user(),
                            String.join(",", host.groups()),
                            vars)
                    .map(cell -> cell == null || cell.equals("") ? "-" : Printable.line(cell.toString()))
                    .toList());
        }
        return Templates.render("inventory.ftl", Map.of("rows", rows));
    }
}
