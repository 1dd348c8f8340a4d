package checkrun.profiling.recipe;

/** One analysis: it reads ranks through its job, and adds tables to the job's results. */
public interface Recipe {
    void run(Job job);
}
