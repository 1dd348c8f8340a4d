package checkrun.profiling.activity;

import checkrun.profiling.measure.Span;

/**
 * One rank's part in a collective.
 *
 * @param ordinal tells apart those of one name in a step and group; 0 where names are unique
 * @param bytes 0 if unknown
 */
public record Operation(String step, String group, String name, int ordinal, long bytes, long start, long end)
        implements Span {}
