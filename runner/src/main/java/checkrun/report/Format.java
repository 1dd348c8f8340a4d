package checkrun.report;

import static java.util.Objects.requireNonNull;

import checkrun.record.Json;
import checkrun.report.page.Page;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What {@code --report} can write. */
public enum Format {
    HTML,
    MARKDOWN,
    JUNIT,
    JSON,
    CSV,
    PROMETHEUS,
    HOSTFILE,
    ENV,
    TEMPLATE;

    public enum HostsBy {
        NAME,
        ADDRESS
    }

    /** @param warnings is told of whatever a report had to leave out */
    public record Settings(HostsBy hostsBy, @Nullable UserTemplate template, Consumer<String> warnings) {}

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String render(Account account, Settings settings) throws IOException {
        return switch (this) {
            case HTML ->
                Templates.render(
                        "report.html.ftl", account.language(), Page.model(account, CheckSummary.of(account.run())));
            case MARKDOWN ->
                Templates.render(
                        "report.md.ftl",
                        account.language(),
                        Map.of(
                                "run",
                                account.run(),
                                "headline",
                                account.headline(),
                                "causes",
                                account.causes(),
                                "checks",
                                CheckSummary.of(account.run())));
            case JUNIT ->
                Templates.render(
                        "junit.xml.ftl",
                        Map.of(
                                "run",
                                account.verdict(),
                                "caveat",
                                account.caveat(),
                                "suites",
                                JunitSuites.of(account.verdict())));
            case JSON -> Json.pretty(account.verdict());
            case CSV -> CsvReport.render(account.verdict());
            case PROMETHEUS -> PrometheusReport.render(account.verdict());
            case HOSTFILE -> new LaunchFiles(account, settings.warnings()).hostfile(settings.hostsBy());
            case ENV -> new LaunchFiles(account, settings.warnings()).environment();
            case TEMPLATE -> requireNonNull(settings.template()).render(account);
        };
    }
}
