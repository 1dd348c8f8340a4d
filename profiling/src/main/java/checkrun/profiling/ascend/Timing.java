package checkrun.profiling.ascend;

import checkrun.profiling.measure.Span;

/**
 * One communication operator on one rank, as the vendor's analysis timed it.
 *
 * @param step as in "step13"
 * @param group the hash
 */
public record Timing(String step, String name, String group, long start, long end) implements Span {}
