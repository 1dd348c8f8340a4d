package checkrun.playbook.load;

import checkrun.expression.Expression;
import checkrun.input.Fields;
import checkrun.input.Problems;
import checkrun.playbook.Comparison;
import checkrun.playbook.Reference;
import checkrun.playbook.Stage;
import checkrun.playbook.ValueType;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads {@code same}, {@code outlier} and the keys that go with them. */
final class ComparisonReader {
    static final List<String> KEYS = List.of("same", "outlier", "among", "what", "good", "below", "of");

    private ComparisonReader() {}

    static @Nullable Comparison read(Fields check, Stage.Reach scope, Compiler compiler) {
        Problems problems = compiler.problems();
        String kind = check.has("outlier") ? "outlier" : "same";
        Expression value = compiler.expression(check, kind);
        boolean outlier = kind.equals("outlier");
        Stream.of("below", "of")
                .filter(key -> check.has(key) && !outlier)
                .forEach(key -> problems.error(check.at(key), "'" + key + "' goes with 'outlier'"));
        if (value == null) {
            Stream.of("among", "what", "good")
                    .filter(check::has)
                    .forEach(key -> problems.error(check.at(key), "'" + key + "' goes with 'same'"));
            return null;
        }
        if (outlier ? scope == Stage.Reach.HOST : scope != Stage.Reach.FLEET) {
            problems.error(
                    check.at(kind),
                    "'" + kind + "' needs a stage with 'scope: fleet'" + (outlier ? ", 'pairs' or 'groups'" : ""));
        }
        Stream.of(
                        ActionReader.COMMANDS,
                        List.of("expect", "loop", "register", "metrics", "show"),
                        outlier ? List.of("same", "good") : List.<String>of())
                .flatMap(List::stream)
                .filter(check::has)
                .forEach(key ->
                        problems.error(check.at(key), "'" + kind + "' and '" + key + "' cannot be in one check"));
        return new Comparison(
                value,
                compiler.expression(check, "among"),
                compiler.expression(check, "good"),
                compiler.template(check, "what"),
                outlier ? outlier(check, compiler) : null);
    }

    private static Comparison.Outlier outlier(Fields check, Compiler compiler) {
        check.scalar("below")
                .filter(share ->
                        share.data() instanceof Number number && (number.doubleValue() < 0 || number.doubleValue() > 1))
                .ifPresent(
                        share -> compiler.problems().error(share.at(), "'below' is a share from 0 to 1, such as 0.7"));
        return new Comparison.Outlier(
                compiler.setting(check, "below", ValueType.NUMBER, "0.7"),
                check.scalars("of").stream()
                        .map(id -> new Reference(id.text(), id.at()))
                        .toList());
    }
}
