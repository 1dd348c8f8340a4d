package checkrun.playbook.load;

import checkrun.expression.Expression;
import checkrun.input.Fields;
import checkrun.input.Problems;
import checkrun.playbook.Comparison;
import checkrun.playbook.Stage;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads {@code same} and the keys that go with it. */
final class ComparisonReader {
    static final List<String> KEYS = List.of("same", "among", "good", "what");

    private ComparisonReader() {}

    static @Nullable Comparison read(Fields check, Stage.Reach scope, Compiler compiler) {
        Problems problems = compiler.problems();
        Expression same = compiler.expression(check, "same");
        if (same == null) {
            KEYS.stream()
                    .filter(check::has)
                    .forEach(key -> problems.error(check.at(key), "'" + key + "' goes with 'same'"));
            return null;
        }
        if (scope != Stage.Reach.FLEET) {
            problems.error(check.at("same"), "'same' needs a stage with 'scope: fleet'");
        }
        Stream.concat(ActionReader.COMMANDS.stream(), Stream.of("expect", "loop", "register", "metrics", "show"))
                .filter(check::has)
                .forEach(key -> problems.error(check.at(key), "'same' and '" + key + "' cannot be in one check"));
        return new Comparison(
                same,
                compiler.expression(check, "among"),
                compiler.expression(check, "good"),
                compiler.template(check, "what"));
    }
}
