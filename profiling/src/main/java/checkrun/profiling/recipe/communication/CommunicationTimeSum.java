package checkrun.profiling.recipe.communication;

import checkrun.profiling.ascend.AnalysisDb;
import checkrun.profiling.ascend.Names;
import checkrun.profiling.capture.Rank;
import checkrun.profiling.file.ProfileException;
import checkrun.profiling.measure.Numbers;
import checkrun.profiling.output.Table;
import checkrun.profiling.recipe.Job;
import checkrun.profiling.recipe.Recipe;
import java.util.stream.Stream;

/** Every operator's times and bandwidths, with totals for each step, rank and group. */
public final class CommunicationTimeSum implements Recipe {
    private static final String TIMES = """
            SELECT step, %d, hccl_op_name, group_name, start_timestamp, elapse_time, transit_time, wait_time,
                   synchronization_time, idle_time, 0.0, 0.0
            FROM CommAnalyzerTime""";
    private static final String TOTAL_TIMES = """
            SELECT step, group_name, total(elapse_time), total(transit_time), total(wait_time),
                   total(synchronization_time), total(idle_time)
            FROM CommAnalyzerTime GROUP BY step, group_name""";
    private static final String BANDWIDTHS = """
            SELECT step, %d, hccl_op_name, group_name, transport_type, transit_size, transit_time, bandwidth,
                   large_packet_ratio, package_size, count, total_duration
            FROM CommAnalyzerBandwidth""";
    // An operator's size and time repeat on the row of each of its packet sizes.
    private static final String TOTAL_BANDWIDTHS = """
            SELECT step, group_name, transport_type, size, time, package_size, packets, duration
            FROM (SELECT step, group_name, transport_type, package_size, sum(count) AS packets, total(total_duration) AS duration
                  FROM CommAnalyzerBandwidth GROUP BY 1, 2, 3, 4)
            JOIN (SELECT step, group_name, transport_type, total(transit_size) AS size, total(transit_time) AS time
                  FROM (SELECT step, group_name, transport_type, transit_size, transit_time
                        FROM CommAnalyzerBandwidth GROUP BY step, group_name, transport_type, hccl_op_name)
                  GROUP BY 1, 2, 3)
            USING (step, group_name, transport_type)""";

    private record Totals(Table times, Table bandwidths) {}

    @Override
    public void run(Job job) {
        CommunicationGroupMap.write(job);
        write(job);
    }

    public static void write(Job job) {
        job.eachRank(CommunicationTimeSum::totals, (rank, totals) -> {
            job.results().add(totals.times(), rank.requireAnalysisDb(), TIMES.formatted(rank.id()));
            job.results().add(totals.bandwidths(), rank.requireAnalysisDb(), BANDWIDTHS.formatted(rank.id()));
        });
    }

    private static Totals totals(Rank rank) {
        Table times = new Table(
                "ClusterCommunicationTime",
                "cluster_communication_time.csv",
                "step",
                "rank_id",
                "hccl_op_name",
                "group_name",
                "start_timestamp",
                "elapsed_time",
                "transit_time",
                "wait_time",
                "synchronization_time",
                "idle_time",
                "synchronization_time_ratio",
                "wait_time_ratio");
        Table bandwidths = new Table(
                "ClusterCommunicationBandwidth",
                "cluster_communication_bandwidth.csv",
                "step",
                "rank_id",
                "hccl_op_name",
                "group_name",
                "band_type",
                "transit_size",
                "transit_time",
                "bandwidth",
                "large_packet_ratio",
                "package_size",
                "count",
                "total_duration");
        try (AnalysisDb db = AnalysisDb.of(rank)) {
            db.require(AnalysisDb.TIMES);
            db.require(AnalysisDb.BANDWIDTHS);
            // A missing column is then this rank's fault, and not the output's.
            Stream.of(TIMES, BANDWIDTHS).forEach(query -> db.sql().columnsOfQuery(query.formatted(0)));
            db.sql()
                    .each(
                            TOTAL_TIMES,
                            row -> times.add(
                                    row.text(0),
                                    rank.id(),
                                    Names.TOTAL,
                                    row.text(1),
                                    0.0,
                                    row.real(2),
                                    row.real(3),
                                    row.real(4),
                                    row.real(5),
                                    row.real(6),
                                    Numbers.ratio(row.real(5), row.real(5) + row.real(3)),
                                    Numbers.ratio(row.real(4), row.real(4) + row.real(3))));
            db.sql()
                    .each(
                            TOTAL_BANDWIDTHS,
                            row -> bandwidths.add(
                                    row.text(0),
                                    rank.id(),
                                    Names.TOTAL,
                                    row.text(1),
                                    row.text(2),
                                    row.real(3),
                                    row.real(4),
                                    Numbers.ratio(row.real(3), row.real(4)),
                                    0.0,
                                    row.real(5),
                                    row.whole(6),
                                    row.real(7)));
        }
        if (times.rows().isEmpty() || bandwidths.rows().isEmpty()) {
            throw ProfileException.unusable(
                    rank.requireAnalysisDb(),
                    (times.rows().isEmpty() ? AnalysisDb.TIMES : AnalysisDb.BANDWIDTHS) + " has no rows");
        }
        return new Totals(times, bandwidths);
    }
}
