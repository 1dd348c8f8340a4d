package checkrun.cli;

import static java.util.Objects.requireNonNullElse;

import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.language.Language;
import checkrun.notify.Destination;
import checkrun.report.Format;
import checkrun.report.ReportFile;
import checkrun.report.UserTemplate;
import checkrun.text.Printable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that say where a run's result goes. */
final class ReportOptions {
    @Option(
            names = {"-o", "--output"},
            paramLabel = "table|json",
            description = "What to print on stdout (default: table).")
    Output output = Output.TABLE;

    @Option(
            names = {"-v", "--verbose"},
            description = "Show every check, not only the findings.")
    boolean verbose;

    @Option(
            names = "--report",
            paramLabel = "FORMAT=PATH",
            description =
                    "Also write html, markdown, junit, json, csv, prometheus, hostfile, env or template. The path - is stdout, in place of the table.")
    private List<String> reports = new ArrayList<>();

    @Option(
            names = "--hostfile-by",
            paramLabel = "name|address",
            description = "List hosts by the inventory's name (default), or by their address on the training plane.")
    private Format.HostsBy hostsBy = Format.HostsBy.NAME;

    @Option(
            names = "--template",
            paramLabel = "FILE",
            description = "Render this Freemarker template: to stdout, or where --report template=PATH says.")
    @Nullable
    Path template;

    @Option(names = "--lang", paramLabel = "en|zh", description = "The language for people (default: the locale's).")
    private @Nullable Language language;

    @Option(
            names = "--notify",
            split = ",",
            paramLabel = "KIND",
            description = "Send a summary to feishu, dingtalk, wecom, slack or webhook, at CHECKRUN_NOTIFY_URL.")
    private List<String> notify = new ArrayList<>();

    @Mixin
    RunsFolder runs = new RunsFolder();

    /** Finds what is wrong with these flags before anything runs. */
    Publication prepare(Console console, Problems problems) {
        List<String> asked = new ArrayList<>(reports);
        boolean placed = reports.stream()
                .anyMatch(report -> report.toLowerCase(Locale.ROOT).startsWith("template="));
        if (template == null && placed) {
            problems.error(Position.of("--report"), "the format 'template' needs --template FILE");
        } else if (template != null && !placed) {
            asked.add("template=-");
        }
        List<ReportFile> files = ReportFile.parse(asked, problems);
        if (output == Output.JSON && files.stream().anyMatch(file -> file.path() == null)) {
            problems.error(Position.of("--output"), "standard output cannot take both JSON and a report");
        }
        Format.Settings settings = new Format.Settings(
                hostsBy,
                template == null ? null : UserTemplate.read(template, problems).orElse(null),
                warning -> console.complain("warning: " + Printable.line(warning)));
        return new Publication(
                console,
                this,
                requireNonNullElse(language, Language.of(console.env())),
                files,
                settings,
                Destination.read(notify, console.env(), problems));
    }
}
