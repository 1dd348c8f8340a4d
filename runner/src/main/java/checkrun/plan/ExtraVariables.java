package checkrun.plan;

import checkrun.input.AnsibleTags;
import checkrun.input.Node;
import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.input.Source;
import checkrun.input.YamlReader;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads {@code -e NAME=VALUE} and {@code -e @FILE}. Of two with one name, the later wins. */
public final class ExtraVariables {
    private ExtraVariables() {}

    public static Map<String, Node.Entry> read(List<String> arguments, Problems problems) {
        Map<String, Node.Entry> values = new LinkedHashMap<>();
        for (String argument : arguments) {
            if (argument.startsWith("@")) {
                Source.read(Path.of(argument.substring(1)), problems)
                        .ifPresent(file -> values.putAll(YamlReader.variables(file, problems)));
            } else if (argument.matches("(?s)[^=\\s]+=.*")) {
                String[] parts = argument.split("=", 2);
                Position at = Position.of("-e " + parts[0]);
                values.put(
                        parts[0],
                        new Node.Entry(
                                parts[0], at, new Node.Scalar(parts[1], !parts[1].matches("~|null|Null|NULL"), at)));
            } else {
                problems.error(Position.of("-e"), "expected NAME=VALUE or @FILE, not '" + argument + "'");
            }
        }
        values.values().forEach(entry -> AnsibleTags.refuseVault(entry.value(), problems));
        return values;
    }

    public static Stream<Path> files(List<String> arguments) {
        return arguments.stream()
                .filter(argument -> argument.startsWith("@"))
                .map(argument -> Path.of(argument.substring(1)));
    }
}
