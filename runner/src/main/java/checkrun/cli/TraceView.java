package checkrun.cli;

import checkrun.profiling.trace.Tracing;
import checkrun.profiling.trace.record.Statistics;
import checkrun.profiling.trace.report.Finding;
import checkrun.profiling.trace.report.Report;
import checkrun.text.Printable;
import checkrun.text.ShellWords;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** Prints what a trace found. */
record TraceView(Console console) {
    private static final int FINDINGS = 8;
    private static final int PROCESSES = 8;
    private static final int FUNCTIONS = 15;

    /** Returns the exit code. */
    int show(Tracing.Outcome outcome, boolean withFunctions) {
        Statistics statistics = outcome.report().statistics();
        statistics.probes().forEach(this::warn);
        if (statistics.unwritten() > 0) {
            complain("warning: the trace reached --max-mb and leaves out " + statistics.unwritten()
                    + " events; the statistics count them");
        }
        if (outcome.files().isEmpty()) {
            complain("checkrun: nothing was captured"
                    + (statistics.probes().stream()
                                    .allMatch(probe -> probe.problem().isEmpty())
                            ? ": the probes attached, and none of their events happened"
                            : ""));
            return ExitCode.UNKNOWN;
        }
        if (withFunctions) {
            functions(statistics);
        }
        List<Finding> findings = outcome.report().findings();
        for (int i = 0; i < Math.min(FINDINGS, findings.size()); i++) {
            print((i + 1) + ". " + findings.get(i).title());
            print("   " + findings.get(i).detail());
            print("   " + findings.get(i).advice());
        }
        if (findings.isEmpty()) {
            print("Nothing stands out in what was captured.");
        }
        print("");
        outcome.files().forEach(file -> print((file.toString().endsWith(".html") ? "Open  " : "Wrote ") + file));
        if (outcome.files().size() == 1 && outcome.files().get(0).toString().endsWith(".json")) {
            print("For " + Report.FILE + ": checkrun trace report "
                    + ShellWords.word(outcome.files().get(0).toString()));
        }
        return statistics.probes().stream().allMatch(probe -> statistics.captured(probe.host()))
                ? ExitCode.OK
                : ExitCode.UNKNOWN;
    }

    private void warn(Statistics.Outcome probe) {
        String who = (probe.host().isEmpty() ? "" : probe.host() + ": ")
                + (List.of("host", "file").contains(probe.probe())
                        ? ""
                        : "--" + probe.probe().replace('_', '-') + ": ");
        if (!probe.problem().isEmpty()) {
            complain("warning: " + who + probe.problem());
        }
        if (probe.lost() > 0) {
            complain("warning: " + who + probe.lost() + " lost, " + probe.count() + " kept");
        }
    }

    private void functions(Statistics statistics) {
        statistics.processes().stream()
                .filter(process -> !process.functions().isEmpty())
                .sorted(Comparator.comparingLong(process -> -process.functions().stream()
                        .mapToLong(Statistics.Routine::own)
                        .sum()))
                .limit(PROCESSES)
                .forEach(process -> {
                    print(process.identity().label() + ": "
                            + Printable.shorten(process.identity().command(), 80));
                    print("   own  total  function, as shares of one core");
                    process.functions().stream()
                            .limit(FUNCTIONS)
                            .forEach(function -> print(String.format(
                                    Locale.ROOT,
                                    "%5.0f%% %5.0f%%  %s",
                                    100 * process.share(function.own()),
                                    100 * process.share(function.total()),
                                    function.name())));
                    print("");
                });
    }

    private void print(String line) {
        console.out().println(Printable.line(line));
    }

    private void complain(String line) {
        console.complain(Printable.line(line));
    }
}
