package checkrun.profiling.verdict;

import checkrun.profiling.activity.Collective;
import checkrun.profiling.capture.Rank;
import checkrun.profiling.file.JsonFile;
import checkrun.profiling.measure.Numbers;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Ranks between which data moved slowly.
 *
 * @param wires empty if the profiles tell only of whole collectives
 * @param collective the slowest transfer, if it is known
 */
public record WeakLink(
        List<Integer> ranks,
        List<String> hosts,
        List<Wire> wires,
        Cost cost,
        List<String> evidence,
        @Nullable Collective collective,
        String next) {
    /** One direction between two ranks, in GB/s. */
    public record Wire(int from, int to, String transport, double bandwidth, double typical) {}

    public String title() {
        return (ranks.size() == 2 ? "link between " : "links among ")
                + Rank.named(ranks)
                + (hosts.isEmpty()
                        ? ""
                        : " on " + String.join(", ", hosts.subList(0, Math.min(hosts.size(), 4)))
                                + (hosts.size() > 4 ? " and others" : ""));
    }

    Object json() {
        return FindingJson.of(
                JsonFile.object(
                        "ranks",
                        ranks,
                        "hosts",
                        hosts,
                        "cause",
                        Cause.LINK.label(),
                        "links",
                        wires.stream()
                                .map(wire -> JsonFile.object(
                                        "src",
                                        wire.from(),
                                        "dst",
                                        wire.to(),
                                        "transport",
                                        wire.transport(),
                                        "gb_per_s",
                                        Numbers.rounded(wire.bandwidth(), 3),
                                        "typical_gb_per_s",
                                        Numbers.rounded(wire.typical(), 3)))
                                .toList()),
                cost,
                evidence,
                collective,
                next);
    }
}
