package checkrun.profiling.recipe.communication;

import checkrun.profiling.ascend.AnalysisDb;
import checkrun.profiling.ascend.Link;
import checkrun.profiling.ascend.LinkMatrix;
import checkrun.profiling.output.Table;
import checkrun.profiling.recipe.Job;
import checkrun.profiling.recipe.Recipe;

/** The bandwidth of every link, between global ranks. */
public final class CommunicationMatrixSum implements Recipe {
    private static final int CHUNK = 50_000;

    @Override
    public void run(Job job) {
        LinkMatrix matrix = new LinkMatrix();
        job.eachAnalysis(
                AnalysisDb::links,
                (rank, links) -> matrix.add(rank.id(), job.described(rank).groups(), links));
        Table table = table();
        for (Link link : matrix.withTotals()) {
            table.add(
                    link.step(),
                    link.entry(),
                    link.group(),
                    (double) link.from(),
                    (double) link.to(),
                    link.transport(),
                    link.operator(),
                    link.megabytes(),
                    link.millis(),
                    link.millis() == 0 ? 0 : link.megabytes() / link.millis());
            if (table.rows().size() == CHUNK) {
                job.add(table);
                table = table();
            }
        }
        job.add(table);
    }

    private static Table table() {
        return new Table(
                "ClusterCommunicationMatrix",
                "cluster_communication_matrix.csv",
                "step",
                "hccl_op_name",
                "group_name",
                "src_rank",
                "dst_rank",
                "transport_type",
                "op_name",
                "transit_size",
                "transit_time",
                "bandwidth");
    }
}
