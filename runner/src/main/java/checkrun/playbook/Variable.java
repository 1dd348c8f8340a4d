package checkrun.playbook;

import checkrun.expression.Computed;
import checkrun.expression.Expression;
import checkrun.expression.Scope;
import checkrun.expression.Template;
import checkrun.input.Node;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A value that a playbook gives to a name.
 *
 * @param computed null unless the value holds a template
 */
public record Variable(Node written, @Nullable Computed computed, List<Reference> references) {
    /** The variable that this value merely passes on, as "{{ name }}" does. */
    public Optional<String> alias() {
        return computed instanceof Template template
                ? template.sole().map(Expression::source).filter(source -> source.matches("\\w+"))
                : Optional.empty();
    }

    /** @throws IllegalArgumentException if the value does not suit {@code parameter} */
    public Object value(Scope scope, @Nullable Parameter parameter) {
        if (computed == null) {
            return parameter == null ? written.data() : parameter.read(written);
        }
        Object value = computed.evaluate(scope);
        return parameter == null ? value : parameter.convert(value);
    }
}
