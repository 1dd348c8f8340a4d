package checkrun.inventory;

import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.input.Source;
import checkrun.input.Typed;
import checkrun.input.YamlReader;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The hosts of one file, in its order, each under a name of its own. */
public record Inventory(List<Host> hosts) {
    private static final Pattern YAML_START = Pattern.compile("---.*|```ya?ml|\\{.*|%YAML.*|[^\\s:]+:(\\s.*)?");

    public static Inventory ofThisMachine() {
        return new Inventory(List.of(Host.thisMachine()));
    }

    /** The kind of file is told from its content. */
    public static Inventory read(Source source, Problems problems) {
        int errors = problems.errorCount();
        Roster roster = new Roster(problems);
        Optional<Spreadsheet> table = Spreadsheet.recognise(source);
        if (table.isPresent()) {
            table.get().read(roster, problems);
        } else if (isYaml(source)) {
            YamlReader.read(source.name(), source.text(), problems).ifPresent(new AnsibleYaml(roster, problems)::read);
        } else {
            new HostLines(source, roster, problems).read();
        }
        List<Host> hosts = roster.hosts(new VarsFolders(source, problems));
        if (hosts.isEmpty() && problems.errorCount() == errors) {
            problems.error(Position.of(source.name()), "the inventory lists no hosts");
        }
        Doubts.raise(hosts, problems);
        return new Inventory(hosts);
    }

    private static boolean isYaml(Source source) {
        return source.text()
                .lines()
                .map(line -> Typed.ascii(line).strip())
                .filter(line -> !line.isEmpty() && !line.startsWith("#") && !line.equals("```"))
                .findFirst()
                .filter(YAML_START.asMatchPredicate())
                .isPresent();
    }
}
