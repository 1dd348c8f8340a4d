package checkrun.expression;

import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The names that an expression can see. A scope belongs to one thread at a time. */
public final class Scope {
    private final Function<String, @Nullable Object> names;
    private final boolean preview;

    private Scope(Function<String, @Nullable Object> names, boolean preview) {
        this.names = names;
        this.preview = preview;
    }

    public static Scope of(Function<String, @Nullable Object> names) {
        return new Scope(names, false);
    }

    /** For a dry run: what only a host can tell is rendered as a placeholder. */
    public Scope preview() {
        return new Scope(names, true);
    }

    boolean isPreview() {
        return preview;
    }

    public @Nullable Object lookup(String name) {
        return names.apply(name);
    }

    public Scope with(Map<String, ?> values) {
        return new Scope(name -> values.containsKey(name) ? values.get(name) : lookup(name), preview);
    }

    /** Adds a name whose value is worked out when it is first read. */
    public Scope withLazy(String added, Supplier<Object> supplier) {
        AtomicReference<@Nullable Object> value = new AtomicReference<>();
        return new Scope(
                name -> {
                    if (!name.equals(added)) {
                        return lookup(name);
                    }
                    if (value.get() == null) {
                        value.set(supplier.get());
                    }
                    return value.get();
                },
                preview);
    }
}
