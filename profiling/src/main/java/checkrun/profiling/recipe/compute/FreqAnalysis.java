package checkrun.profiling.recipe.compute;

import checkrun.profiling.ascend.ProfilerDb;
import checkrun.profiling.file.ProfileException;
import checkrun.profiling.output.Table;
import checkrun.profiling.recipe.Job;
import checkrun.profiling.recipe.Recipe;
import java.util.List;

/** Ranks whose AI cores idled at 800 MHz, or ran at any clock but 1,800. */
public final class FreqAnalysis implements Recipe {
    @Override
    public void run(Job job) {
        Table idle = new Table("FreeFrequencyRanks", "free_frequency_ranks.csv", "rankId", "aicoreFrequency");
        Table abnormal =
                new Table("AbnormalFrequencyRanks", "abnormal_frequency_ranks.csv", "rankId", "aicoreFrequency");
        job.eachProfile(FreqAnalysis::clocks, (rank, clocks) -> {
            if (!clocks.equals(List.of(1800L))) {
                (clocks.equals(List.of(800L, 1800L)) ? idle : abnormal).add(rank.id(), clocks.toString());
            }
        });
        job.add(idle, abnormal);
    }

    private static List<Long> clocks(ProfilerDb db) {
        List<Long> clocks = db.clocks().stream()
                .map(ProfilerDb.Clock::megahertz)
                .distinct()
                .sorted()
                .toList();
        if (clocks.isEmpty()) {
            throw ProfileException.unusable(db.sql().path(), "it has no clock readings in AICORE_FREQ");
        }
        return clocks;
    }
}
