package checkrun.preflight.meeting;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import checkrun.preflight.job.Job;
import checkrun.record.Status;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Whether those who came are the job's members. */
final class Attendance {
    private Attendance() {}

    static List<Remark> remarks(Job job, List<Report> reports, Collection<String> turnedAway) {
        List<Remark> remarks = new ArrayList<>();
        reports.stream()
                .filter(report -> !report.size().equals(job.size()))
                .forEach(report -> remarks.add(new Remark(
                        Status.FAILED,
                        List.of(report.label()),
                        "meeting",
                        "it expects " + report.size() + " nodes, and the master " + job.size(),
                        "Give every node the same --nnodes.")));
        Map<Integer, List<String>> byRank = reports.stream()
                .filter(report -> report.rank() != null)
                .collect(groupingBy(
                        report -> requireNonNull(report.rank()), TreeMap::new, mapping(Report::node, toList())));
        byRank.forEach((rank, nodes) -> {
            if (nodes.size() > 1) {
                remarks.add(Remark.ofMeeting(
                        Status.FAILED,
                        "rank " + rank + " is claimed by " + nodes.size() + " members: "
                                + String.join(", ", Decision.some(nodes)),
                        "Give each node a --node-rank of its own."));
            }
        });
        String advice = "Look at those nodes' logs, and at whether they can reach " + job.master()
                + " on the meeting port; --timeout waits longer."
                + (turnedAway.isEmpty() ? "" : " Turned away were " + String.join("; ", turnedAway) + ".");
        List<String> absent = IntStream.range(0, job.min())
                .filter(rank -> !byRank.containsKey(rank))
                .mapToObj(String::valueOf)
                .toList();
        if (job.rank() != null && !absent.isEmpty()) {
            remarks.add(Remark.ofMeeting(
                    Status.UNREACHABLE,
                    (absent.size() == 1 ? "rank " : "ranks ") + String.join(", ", Decision.some(absent))
                            + " did not arrive in time",
                    advice));
        } else if (reports.size() < job.min()) {
            remarks.add(Remark.ofMeeting(
                    Status.UNREACHABLE,
                    "only " + reports.size() + " of " + job.min() + " nodes arrived in time: "
                            + String.join(
                                    ", ",
                                    Decision.some(
                                            reports.stream().map(Report::node).toList())),
                    advice));
        }
        return remarks;
    }
}
