package checkrun.baseline;

import static java.util.Objects.requireNonNull;

import checkrun.input.BadInputException;
import checkrun.input.Fields;
import checkrun.input.Node;
import checkrun.input.Problems;
import checkrun.input.Source;
import checkrun.input.YamlReader;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The settings that exist and the recommended baseline, as playbooks/parts/baseline.yaml has them. */
public record Catalogue(Map<String, Kind> settings, Baseline recommended) {
    /** How far like nodes agree on a setting. */
    public enum Kind {
        EXACT,
        APPROXIMATE,
        OWN
    }

    public static Catalogue builtIn() throws BadInputException {
        Problems problems = new Problems();
        Source source = Source.builtIn("playbooks", "parts/baseline").orElseThrow();
        Node vars = requireNonNull(YamlReader.variables(source, problems).get("vars"))
                .value();
        Fields fields = Fields.of(vars, "the variables", Set.of("format", "settings", "known_settings"), problems);
        Map<String, Kind> kinds = new LinkedHashMap<>();
        fields.entries("known_settings")
                .forEach(entry -> kinds.put(
                        entry.key(),
                        Kind.valueOf(entry.value().data().toString().toUpperCase(Locale.ROOT))));
        Baseline recommended = new BaselineReader(kinds.keySet(), problems).read(fields);
        problems.throwIfAny();
        return new Catalogue(kinds, recommended);
    }
}
