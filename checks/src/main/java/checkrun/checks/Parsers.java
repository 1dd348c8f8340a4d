package checkrun.checks;

import static java.util.stream.Collectors.toMap;

import checkrun.checks.ascend.AscendParsers;
import checkrun.checks.collective.CollectiveTest;
import checkrun.checks.general.JsonParser;
import checkrun.checks.general.KeyValueParser;
import checkrun.checks.general.LinesParser;
import checkrun.checks.general.RegexParser;
import checkrun.checks.general.TableParser;
import checkrun.checks.musa.MusaParsers;
import checkrun.checks.network.NetworkParsers;
import checkrun.checks.nvidia.NvidiaParsers;
import checkrun.checks.parser.Parser;
import checkrun.checks.pci.PciParsers;
import checkrun.checks.rocm.RocmParsers;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** Every parser, by the name that playbooks and {@code checkrun parse} use. */
public final class Parsers {
    private static final Map<String, Parser> FIXED = Stream.of(
                    Map.<String, Parser>of(
                            "mccl-tests",
                            Parser.ofBothStreams(Parser.of(CollectiveTest.class, CollectiveTest::parse)),
                            "nccl-tests",
                            Parser.ofBothStreams(Parser.of(CollectiveTest.class, CollectiveTest::parse)),
                            "json",
                            new JsonParser(),
                            "lines",
                            new LinesParser()),
                    AscendParsers.ALL,
                    MusaParsers.ALL,
                    NetworkParsers.ALL,
                    NvidiaParsers.ALL,
                    PciParsers.ALL,
                    RocmParsers.ALL)
            .flatMap(parsers -> parsers.entrySet().stream())
            .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));

    private record Configurable(Set<String> options, Function<Map<String, String>, Parser> create) {}

    private static final Map<String, Configurable> CONFIGURABLE = Map.of(
            "kv", new Configurable(Set.of("separator"), options -> new KeyValueParser(options.get("separator"))),
            "table",
                    new Configurable(
                            Set.of("separator", "columns"),
                            options -> new TableParser(options.get("separator"), options.get("columns"))),
            "regex", new Configurable(Set.of("pattern"), options -> new RegexParser(options.get("pattern"))));

    private Parsers() {}

    public static Set<String> names() {
        Set<String> names = new TreeSet<>(FIXED.keySet());
        names.addAll(CONFIGURABLE.keySet());
        return names;
    }

    /** Throws IllegalArgumentException if there is no such parser or the options do not suit it. */
    public static Parser create(String name, Map<String, String> options) {
        Configurable configurable = CONFIGURABLE.get(name);
        Set<String> known = configurable == null ? Set.of() : new TreeSet<>(configurable.options());
        for (String option : options.keySet()) {
            if (!known.contains(option)) {
                throw new IllegalArgumentException("parser '" + name + "' has no option '" + option + "'"
                        + (known.isEmpty() ? "" : "; it takes " + String.join(", ", known)));
            }
        }
        Parser parser =
                configurable == null ? FIXED.get(name) : configurable.create().apply(options);
        if (parser == null) {
            throw new IllegalArgumentException("unknown parser '" + name + "'");
        }
        return parser;
    }
}
