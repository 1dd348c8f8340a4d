package checkrun.profiling.trace.collect;

import checkrun.profiling.trace.record.Probe;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * What to collect on one machine.
 *
 * @param pids none for the processes on the cards
 * @param light without the sampler of the GIL
 * @param bytes what its collectors may write in all
 * @param pySpy this machine's program and the libraries that lie with it, to copy where there is none
 */
public record Order(
        List<Integer> pids,
        Set<Probe> probes,
        int seconds,
        int hertz,
        boolean light,
        long bytes,
        Supplier<List<Path>> pySpy) {
    /** The rate of the samplers of running threads and of the GIL, which need no timeline. */
    public int sideHertz() {
        return Math.min(hertz, Math.max(50, hertz / 4));
    }
}
