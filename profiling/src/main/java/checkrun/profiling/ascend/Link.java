package checkrun.profiling.ascend;

/**
 * What one rank saw pass between two members of a group.
 *
 * @param step as in "step13"
 * @param entry an operator's name, or a kind and a statistic, as in "allreduce-top1"
 * @param from a position in the group, until {@link LinkMatrix} makes it a global rank
 */
public record Link(
        String step,
        boolean pointToPoint,
        String entry,
        String group,
        int from,
        int to,
        String transport,
        String operator,
        double megabytes,
        double millis) {
    /** The other entries repeat single operators that these already count. */
    public boolean adds() {
        return !entry.contains("top") && !entry.contains("middle") && !entry.contains("bottom");
    }

    Link with(String newEntry, int newFrom, int newTo, String newOperator) {
        return new Link(step, pointToPoint, newEntry, group, newFrom, newTo, transport, newOperator, megabytes, millis);
    }

    Link plus(Link other) {
        return new Link(
                step,
                pointToPoint,
                entry,
                group,
                from,
                to,
                transport,
                operator,
                megabytes + other.megabytes,
                millis + other.millis);
    }
}
