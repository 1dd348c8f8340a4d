package checkrun.report.page;

import checkrun.expression.Values;
import checkrun.input.Resources;
import checkrun.input.Source;
import checkrun.language.Language;
import checkrun.record.HostVerdict;
import checkrun.record.Shown;
import checkrun.record.Verdict;
import checkrun.report.Account;
import checkrun.report.Cause;
import checkrun.report.CheckSummary;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gathers the page's model. */
public final class Page {
    private Page() {}

    public static Map<String, Object> model(Account account, List<CheckSummary> checks) throws IOException {
        Verdict run = account.run();
        List<Cause> causes = account.causes();
        String script = Resources.text("templates/report.js");
        Map<String, Object> model = new HashMap<>(Map.of(
                "run",
                run,
                "headline",
                account.headline(),
                "causes",
                causes,
                "checks",
                checks,
                "script",
                script,
                "style",
                Resources.text("templates/report.css")));
        model.put("lang", account.language() == Language.ZH ? "zh-Hans" : "en");
        model.put("version", account.record().header().version());
        model.put(
                "hosts",
                run.hosts().stream()
                        .sorted(Comparator.comparing(HostVerdict::ready)
                                .thenComparing(HostVerdict::inUse)
                                .thenComparing(HostVerdict::status, Comparator.reverseOrder()))
                        .toList());
        model.put("outputs", new Outputs(account.record(), causes));
        model.put("cards", CardGrid.ofCards(account.verdict(), run));
        model.put("links", CardGrid.ofLinks(account.verdict(), run));
        model.put("matrices", PairMatrix.of(run));
        model.put("curves", Curve.of(run));
        model.put("spreads", Spread.of(run));
        model.put("versions", versions(run));
        // The page's policy lets this one script run, and nothing else load.
        model.put(
                "scriptHash",
                Base64.getEncoder()
                        .encodeToString(HexFormat.of()
                                .parseHex(Source.recorded("report.js", script).sha256())));
        return model;
    }

    /** For each fact that is one value, the hosts by value. */
    private static Map<String, Map<String, List<String>>> versions(Verdict run) {
        Map<String, Map<String, List<String>>> versions = new LinkedHashMap<>();
        Shown.byHost(run.results())
                .forEach((host, facts) -> facts.forEach((name, value) -> {
                    if (!Shown.UNLISTED.contains(name)
                            && !(value instanceof List<?>)
                            && !(value instanceof Map<?, ?>)) {
                        versions.computeIfAbsent(name, key -> new LinkedHashMap<>())
                                .computeIfAbsent(Values.brief(value), key -> new ArrayList<>())
                                .add(host);
                    }
                }));
        return versions;
    }
}
