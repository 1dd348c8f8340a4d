package checkrun.playbook.load;

import checkrun.input.Fields;
import checkrun.input.Node;
import checkrun.input.Problems;
import checkrun.playbook.Parameter;
import checkrun.playbook.ValueType;
import checkrun.playbook.Variable;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a {@code params} section. */
final class Parameters {
    private static final Set<String> KEYS = Set.of("type", "default", "choices", "min", "secret", "description");
    private static final String[] TYPES = Stream.of(ValueType.values())
            .map(type -> type.name().toLowerCase(Locale.ROOT))
            .toArray(String[]::new);

    private Parameters() {}

    static Map<String, Parameter> read(Fields owner, Problems problems) {
        Compiler compiler = new Compiler(problems);
        Map<String, Parameter> parameters = new LinkedHashMap<>();
        for (Node.Entry entry : owner.entries("params")) {
            Fields fields = Fields.of(entry.value(), "a parameter", KEYS, problems);
            Parameter parameter = new Parameter(
                    compiler.newName(entry.key(), entry.at()),
                    ValueType.valueOf(fields.choice("type", TYPES).toUpperCase(Locale.ROOT)),
                    fields.node("default").map(compiler::variable).orElse(null),
                    fields.scalars("choices").stream().map(Node.Scalar::text).toList(),
                    min(fields, problems),
                    fields.flag("secret"),
                    entry.at());
            if (parameter.secret()
                    && (parameter.type() != ValueType.STRING
                            || !parameter.choices().isEmpty()
                            || !fields.text("default").orElse("").isEmpty())) {
                problems.error(
                        fields.at("secret"),
                        "a secret has 'type: string', no choices, and no default but an empty one");
            }
            Variable fallback = parameter.fallback();
            if (fallback != null && fallback.computed() != null) {
                problems.error(fallback.written().at(), "a default cannot hold a template; use 'let' or 'vars'");
            } else if (fallback != null) {
                verify(parameter, fallback, problems);
            }
            parameters.put(entry.key(), parameter);
        }
        return parameters;
    }

    private static @Nullable Long min(Fields fields, Problems problems) {
        Optional<Node.Scalar> written = fields.scalar("min");
        if (written.isPresent() && !(written.get().data() instanceof Long)) {
            problems.error(written.get().at(), "'min' must be a whole number");
            return null;
        }
        return written.map(scalar -> (Long) scalar.data()).orElse(null);
    }

    /** Checks a value that is written out against its parameter. */
    static void verify(Parameter parameter, Variable value, Problems problems) {
        try {
            if (value.computed() == null) {
                parameter.read(value.written());
            }
        } catch (IllegalArgumentException e) {
            problems.error(value.written().at(), parameter.name() + ": " + e.getMessage());
        }
    }
}
