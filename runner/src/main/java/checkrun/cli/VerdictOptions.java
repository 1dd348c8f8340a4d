package checkrun.cli;

import checkrun.input.BadInputException;
import checkrun.profiling.activity.Vendor;
import checkrun.profiling.verdict.Cause;
import checkrun.profiling.verdict.Question;
import checkrun.text.ShellWords;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of analyze's verdict, and the commands that it suggests. */
final class VerdictOptions {
    @Option(names = "--json", description = "Print the verdict as JSON.")
    boolean json;

    @Option(names = "--gate", description = "Exit 1 if something is slow, and 3 if the data cannot tell.")
    boolean gate;

    @Option(
            names = "--threshold",
            paramLabel = "PERCENT",
            description = "The share of a step that a slow rank or link must cost (default: 5).")
    private String threshold = "5";

    @Option(names = "--tp", paramLabel = "N", description = "The tensor-parallel size, if the profiles lack it.")
    private @Nullable Integer tp;

    @Option(names = "--pp", paramLabel = "N", description = "The number of pipeline stages, likewise.")
    private @Nullable Integer pp;

    @Option(names = "--dp", paramLabel = "N", description = "The data-parallel size, likewise.")
    private @Nullable Integer dp;

    @Option(
            names = "--operator",
            paramLabel = "NAME",
            description = "The collective whose timelines the page shows (default: the culprit's).")
    @Nullable
    String operator;

    Question question(Path input) throws BadInputException {
        double percent = threshold.matches("\\d{1,3}(\\.\\d+)?%?") ? Double.parseDouble(threshold.replace("%", "")) : 0;
        if (percent <= 0 || percent > 100) {
            throw new BadInputException("--threshold: expected a percentage such as 5, not '" + threshold + "'");
        }
        if (Stream.of(tp, pp, dp).anyMatch(size -> size != null && (size < 1 || size > 1 << 20))) {
            throw new BadInputException("--tp, --pp and --dp: expected sizes from 1 up");
        }
        return new Question(
                percent / 100,
                tp == null ? 0 : tp,
                pp == null ? 0 : pp,
                dp == null ? 0 : dp,
                (vendor, causes, hosts) -> next(input, vendor, causes, hosts));
    }

    private static String next(Path input, Vendor vendor, List<Cause> causes, List<String> hosts) {
        // A name from a profile must not read as a pattern, a file or a flag.
        boolean plain =
                !hosts.isEmpty() && hosts.stream().allMatch(host -> host.matches("[\\p{L}\\p{N}_][\\p{L}\\p{N}_.-]*"));
        String limit = " -l " + (plain ? ShellWords.word(String.join(",", hosts)) : "HOST");
        String play = "checkrun play preflight"
                + switch (vendor) {
                    case ASCEND -> "-ascend";
                    case AMD -> "-amd";
                    case MUSA -> "";
                    case NVIDIA, NONE -> "-nvidia";
                }
                + ".yaml -i hosts.txt" + limit + " --stages ";
        if (causes.contains(Cause.EXPERTS) && vendor == Vendor.ASCEND) {
            return "checkrun analyze -m ep_load_balance -d " + ShellWords.word(input.toString());
        }
        if (vendor == Vendor.NONE || causes.equals(List.of(Cause.HOST))) {
            return "checkrun collect -f hosts.txt" + limit;
        }
        if (causes.contains(Cause.COPY)) {
            return play + "gpu,copy,links";
        }
        if (causes.contains(Cause.LINK)) {
            return play + (hosts.size() == 1 ? "links,collective" : "links,network,collective,pairs");
        }
        return causes.contains(Cause.CLOCK) || causes.contains(Cause.EXPERTS)
                ? "checkrun " + (vendor == Vendor.ASCEND ? "npu" : "gpu") + " health -f hosts.txt" + limit
                : play + "gpu,copy,collective";
    }
}
