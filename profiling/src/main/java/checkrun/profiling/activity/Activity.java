package checkrun.profiling.activity;

import checkrun.profiling.ascend.Link;
import checkrun.profiling.capture.Description;
import java.util.List;

/**
 * What one rank did.
 *
 * @param hasKernels false if only communication was captured, so that free time may be compute
 */
public record Activity(
        Description description,
        Vendor vendor,
        boolean hasKernels,
        List<StepTimes> steps,
        List<Operation> operations,
        List<Link> links) {}
