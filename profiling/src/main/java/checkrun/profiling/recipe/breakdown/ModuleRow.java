package checkrun.profiling.recipe.breakdown;

import java.util.List;

/**
 * The device time of one operator in one module of a model.
 *
 * @param total in nanoseconds, as is the mean
 */
record ModuleRow(String parent, String module, String operator, String kernels, double total, double mean, int count) {
    static final List<String> COLUMNS = List.of(
            "parentModule",
            "module",
            "opName",
            "kernelList",
            "totalKernelDuration(ns)",
            "avgKernelDuration(ns)",
            "opCount");

    List<Object> cells() {
        return List.of(parent, module, operator, kernels, total, mean, count);
    }

    ModuleRow named(String name) {
        return new ModuleRow(parent, name, operator, kernels, total, mean, count);
    }

    /** Another call of the same. */
    ModuleRow plus(ModuleRow other) {
        return new ModuleRow(
                parent,
                module,
                operator,
                kernels,
                total + other.total,
                (total + other.total) / (count + other.count),
                count + other.count);
    }
}
