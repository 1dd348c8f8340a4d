package checkrun.profiling.verdict;

import static java.util.stream.Collectors.joining;

import checkrun.profiling.activity.Collective;
import checkrun.profiling.file.JsonFile;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A slow rank.
 *
 * @param host empty if unknown, as the device is -1
 * @param scene the collective at which the others waited longest, if there is one
 */
public record Straggler(
        int rank,
        String host,
        int device,
        List<Cause> causes,
        Cost cost,
        List<String> evidence,
        @Nullable Scene scene,
        String next) {
    /**
     * A collective, with the rank that came late to it.
     *
     * @param waiting the peer with the median wait, whom the evidence compares with
     * @param fastest the peer that came first, whom the timelines show
     */
    public record Scene(Collective collective, int late, int waiting, int fastest) {}

    public String cause() {
        return causes.stream().map(Cause::label).collect(joining(", "));
    }

    /** Such as "rank 5 on node-1, device 5: slow compute". */
    public String title() {
        return "rank " + rank + (host.isEmpty() ? "" : " on " + host) + (device < 0 ? "" : ", device " + device) + ": "
                + cause();
    }

    Object json() {
        return FindingJson.of(
                JsonFile.object(
                        "rank",
                        rank,
                        "host",
                        host.isEmpty() ? null : host,
                        "device",
                        device < 0 ? null : device,
                        "cause",
                        cause(),
                        "causes",
                        causes.stream()
                                .map(each -> each.name().toLowerCase(Locale.ROOT))
                                .toList()),
                cost,
                evidence,
                scene == null ? null : scene.collective(),
                next);
    }
}
