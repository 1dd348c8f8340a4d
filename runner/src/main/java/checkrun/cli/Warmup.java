package checkrun.cli;

import checkrun.expression.Expression;
import checkrun.expression.Scope;
import checkrun.record.Evidence;
import checkrun.record.Json;
import checkrun.record.Result;
import checkrun.record.RunHeader;
import java.util.Set;

/** Starts the slow libraries on another core, while the flags and the playbook are read. */
final class Warmup {
    private static final Set<String> COMMANDS = Set.of("play", "preflight", "gpu", "dcu", "npu", "collect", "replay");

    private Warmup() {}

    static void startFor(String[] arguments) {
        if (arguments.length > 0 && COMMANDS.contains(arguments[0])) {
            Thread thread = new Thread(Warmup::run, "warm-up");
            thread.setDaemon(true);
            thread.start();
        }
    }

    private static void run() {
        Expression.compile(
                        "[{'a': 1}].filter(g, has(g.a) && g.?b.orValue('') != 'x' ? size(g) > 0 : !(1 in [2.0])).map(g, string(g.a) + 'c')[0] == ''")
                .holds(Scope.of(name -> null));
        Json.prepare(RunHeader.class, Evidence.class, Result.class);
    }
}
