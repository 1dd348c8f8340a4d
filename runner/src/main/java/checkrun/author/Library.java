package checkrun.author;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import checkrun.checks.Parsers;
import checkrun.checks.parser.Facts;
import checkrun.input.BadInputException;
import checkrun.input.Node;
import checkrun.input.Problems;
import checkrun.input.Resources;
import checkrun.input.Source;
import checkrun.input.YamlReader;
import checkrun.playbook.Check;
import checkrun.playbook.Playbook;
import checkrun.playbook.Stage;
import checkrun.playbook.load.PlaybookLoader;
import checkrun.text.NearName;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is built in: playbooks, check files and parsers. */
public final class Library {
    public record PlaybookEntry(String file, String name, List<String> stages) {}

    /** @param use its name in a playbook's {@code use} */
    public record ListEntry(String use, String description, List<String> checks) {}

    /** @param facts the type of each, by its path */
    public record ParserEntry(String name, Map<String, String> facts) {}

    private static final Map<String, Map<String, String>> GENERAL = Map.of(
            "json",
            Map.of("out", "any"),
            "lines",
            Map.of("out[]", "text"),
            "kv",
            Map.of("out.*", "text"),
            "table",
            Map.of("out[].*", "text"),
            "regex",
            Map.of("out[].*", "text"));

    private Library() {}

    public static List<PlaybookEntry> playbooks() {
        return playbookFiles()
                .map(file -> {
                    Playbook playbook = load(file);
                    return new PlaybookEntry(
                            file,
                            playbook.name(),
                            playbook.stages().stream().map(Stage::id).toList());
                })
                .toList();
    }

    public static List<Explanation> checks() {
        return files().filter(use -> root(use).get("checks") == null)
                .flatMap(
                        use -> PlaybookLoader.checksOf(use).stream().map(check -> Explanation.of(check, use, Map.of())))
                .toList();
    }

    public static List<ListEntry> lists() {
        return files().filter(use -> root(use).get("checks") != null)
                .map(use -> new ListEntry(
                        use,
                        Optional.ofNullable(root(use).get("description"))
                                .map(text -> text.data().toString().strip())
                                .orElse(""),
                        PlaybookLoader.checksOf(use).stream().map(Check::id).toList()))
                .toList();
    }

    public static List<ParserEntry> parsers() {
        return Parsers.names().stream()
                .map(name -> new ParserEntry(
                        name,
                        GENERAL.containsKey(name)
                                ? requireNonNull(GENERAL.get(name))
                                : Facts.outline(Parsers.create(name, Map.of()))))
                .toList();
    }

    /**
     * By the name of a check file, or by an id in the first built-in playbook that has it.
     *
     * @param own the only playbook to look in; null for the built-ins
     */
    public static List<Explanation> explain(String name, @Nullable Playbook own) throws BadInputException {
        String use = name.replaceFirst("^library/", "").replaceFirst("\\.yaml$", "");
        if (own == null && files().anyMatch(use::equals)) {
            return PlaybookLoader.checksOf(use).stream()
                    .map(check -> Explanation.of(check, use, Map.of()))
                    .toList();
        }
        Set<String> known = files().filter(file -> own == null).collect(toCollection(TreeSet::new));
        Iterator<Playbook> playbooks = own != null
                ? List.of(own).iterator()
                : playbookFiles().map(Library::load).iterator();
        while (playbooks.hasNext()) {
            Playbook playbook = playbooks.next();
            for (Stage stage : playbook.stages()) {
                for (Check check : stage.checks()) {
                    if (name.equals(check.id()) || name.equals(stage.id() + "/" + check.id())) {
                        return List.of(Explanation.of(
                                check,
                                playbook.origin().root().replace(Source.BUILT_IN + "playbooks/", ""),
                                playbook.vars()));
                    }
                    known.add(check.id());
                }
            }
        }
        List<Explanation> unused = own != null
                ? List.of()
                : checks().stream().filter(check -> check.id().equals(name)).toList();
        if (unused.isEmpty()) {
            throw new BadInputException("there is no check '" + name + "'"
                    + NearName.find(name, known)
                            .map(near -> "; did you mean '" + near + "'?")
                            .orElse("; see 'checkrun list checks', or name your playbook with --playbook"));
        }
        return unused;
    }

    /** preflight.yaml comes first. */
    private static Stream<String> playbookFiles() {
        return Resources.list("playbooks").stream()
                .filter(file -> !file.contains("/"))
                .sorted(Comparator.comparing((String file) -> !file.startsWith("preflight"))
                        .thenComparing(file -> file.replace(".yaml", "")));
    }

    private static Playbook load(String file) {
        return PlaybookLoader.load(Source.builtIn("playbooks", file).orElseThrow(), List.of(), new Problems());
    }

    private static Stream<String> files() {
        return Resources.list("library").stream().map(file -> file.replaceFirst("\\.yaml$", ""));
    }

    private static Node.Mapping root(String use) {
        return (Node.Mapping) YamlReader.read(use, Resources.text("library/" + use + ".yaml"), new Problems())
                .orElseThrow();
    }
}
