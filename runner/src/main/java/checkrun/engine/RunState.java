package checkrun.engine;

import checkrun.plan.Plan;
import checkrun.record.Evidence;
import checkrun.record.Inquiry;
import checkrun.record.RecordWriter;
import checkrun.record.Result;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** What the workers of one run share. */
final class RunState {
    private final Plan plan;
    private final Run.Options options;
    private final RecordWriter record;
    private final Listener listener;
    private final @Nullable Past past;
    private final AtomicInteger serial = new AtomicInteger();
    private volatile boolean interrupted;
    private volatile boolean failedFast;
    private volatile boolean cutShort;

    RunState(Plan plan, Run.Options options, RecordWriter record, Listener listener, @Nullable Past past) {
        this.past = past;
        this.plan = plan;
        this.options = options;
        this.record = record;
        this.listener = listener;
    }

    Plan plan() {
        return plan;
    }

    Run.Options options() {
        return options;
    }

    Listener listener() {
        return listener;
    }

    /** Null unless this is a replay. */
    @Nullable
    Past past() {
        return past;
    }

    /** A name that no other stage of any run has. */
    String newOwner() {
        return plan.id() + "/" + serial.incrementAndGet();
    }

    void add(Evidence evidence) {
        record.add(new Masking(plan.secrets()).of(evidence));
    }

    void add(Target target, Result result) {
        if (!target.saw(result)) {
            return;
        }
        record.add(new Masking(plan.secrets()).of(result));
        if (options.failFast() && result.status().isProblem()) {
            failedFast = true;
        }
    }

    void add(Inquiry inquiry) {
        record.add(inquiry);
    }

    Earlier earlier() {
        return options.earlier();
    }

    void interrupt() {
        interrupted = true;
    }

    /** @param failing whether the caller is the stage that found a problem, which --fail-fast lets finish */
    boolean isStopping(boolean failing) {
        return interrupted || (failedFast && !failing);
    }

    /** Notes that a check is being left out because the run is stopping, and says why. */
    String cutShort() {
        cutShort = true;
        return interrupted ? "the run was interrupted" : "--fail-fast stopped the run";
    }

    boolean wasCutShort() {
        return cutShort;
    }
}
