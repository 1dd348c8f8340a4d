package checkrun.cli;

import checkrun.engine.Listener;
import checkrun.plan.Plan;

/** Shows on stderr how a run goes. */
interface Progress extends Listener, AutoCloseable {
    static Progress on(Console console, Plan plan, boolean verbose) {
        return console.errIsTerminal() ? new LiveProgress(console, plan) : new LineProgress(console, verbose);
    }

    @Override
    void close();
}
