package checkrun.report;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import checkrun.expression.Values;
import checkrun.record.Result;
import checkrun.record.Status;
import checkrun.record.Verdict;
import checkrun.text.Printable;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** The text file of node_exporter. One repeated series would make it drop the whole file. */
final class PrometheusReport {
    private final String playbook;
    private final StringBuilder text = new StringBuilder();
    private final Set<String> series = new HashSet<>();
    private String metric = "";

    private PrometheusReport(String playbook) {
        this.playbook = playbook;
    }

    static String render(Verdict run) {
        PrometheusReport report = new PrometheusReport(run.playbook());
        report.gauge("gate_met", "Whether the run met its gate.")
                .sample(run.gate().met());
        report.gauge("run_complete", "Whether the run went to its end.").sample(run.complete());
        report.gauge("run_partial", "Whether flags left stages out.").sample(run.partial());
        report.gauge("run_simulated", "Whether the hardware was simulated.").sample(run.simulated());
        report.gauge("run_replayed", "Whether old evidence was judged again.").sample(run.replayOf() != null);
        report.gauge("run_finished_timestamp_seconds", "When the run ended, or began if it was killed.")
                .sample(Instant.parse(requireNonNullElse(run.finished(), run.started()))
                        .getEpochSecond());
        report.gauge("host_ready", "Whether a job may start on the host.");
        run.hosts().forEach(host -> report.sample(host.ready(), "host", host.name()));
        report.gauge("host_in_use", "Whether all that is wrong is that a job holds the cards.");
        run.hosts().forEach(host -> report.sample(host.inUse(), "host", host.name()));
        report.gauge("host_age_seconds", "How long before this run the host's results were gathered.");
        run.hosts().forEach(host -> report.sample(host.ageS(), "host", host.name()));
        report.gauge("stage_status", "1 for the status that the stage has on the host.");
        run.hosts()
                .forEach(host -> host.stages()
                        .forEach((stage, status) ->
                                report.sample(1, "host", host.name(), "stage", stage, "status", status.label())));
        report.results(run.counted());
        return report.text.toString();
    }

    private void results(List<Result> results) {
        gauge("check_status", "1 for the worst status that the check has on the host.");
        results.stream()
                .collect(toMap(
                        result -> List.of(result.host(), result.stage(), result.check()),
                        Result::status,
                        Status::worse,
                        LinkedHashMap::new))
                .forEach((key, status) -> sample(
                        1, "host", key.get(0), "stage", key.get(1), "check", key.get(2), "status", status.label()));
        gauge("measurement", "A metric of a check, in the unit of its label.");
        results.forEach(result -> result.metrics()
                .forEach(measured -> sample(
                        measured.value(),
                        "host",
                        result.host(),
                        "check",
                        result.check(),
                        "name",
                        measured.name(),
                        "unit",
                        requireNonNullElse(measured.unit(), ""),
                        "item",
                        result.item() == null ? "" : Values.brief(result.item()),
                        "round",
                        result.round() == null ? "" : result.round().toString())));
    }

    private PrometheusReport gauge(String name, String help) {
        metric = "checkrun_" + name;
        text.append("# HELP %s %s\n# TYPE %1$s gauge\n".formatted(metric, help));
        return this;
    }

    /** @param labels names and values in turn */
    private void sample(Object value, String... labels) {
        StringJoiner name = new StringJoiner(",", metric + "{", "}").add(label("playbook", playbook));
        for (int i = 0; i < labels.length; i += 2) {
            if (!labels[i + 1].isEmpty()) {
                name.add(label(labels[i], labels[i + 1]));
            }
        }
        if (series.add(name.toString())) {
            text.append(name)
                    .append(' ')
                    .append(
                            value instanceof Boolean yes
                                    ? (yes ? "1" : "0")
                                    : Values.text(value).replace("Infinity", "Inf"))
                    .append('\n');
        }
    }

    private static String label(String name, String value) {
        return name + "=\""
                + Printable.block(value)
                        .replace("\\", "\\\\")
                        .replace("\"", "\\\"")
                        .replace("\n", "\\n") + "\"";
    }
}
