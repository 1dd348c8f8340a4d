package checkrun.engine;

import checkrun.plan.Secrets;
import checkrun.record.Evidence;
import checkrun.record.Result;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes secrets out of what goes into the record. Checks are judged on the text as it was. */
record Masking(Secrets secrets) {
    Evidence of(Evidence e) {
        return new Evidence(
                e.host(),
                e.stage(),
                e.check(),
                item(e.item()),
                e.round(),
                e.attempt(),
                e.part(),
                secrets.mask(e.command()),
                e.ending(),
                e.rc(),
                secrets.mask(e.stdout()),
                secrets.mask(e.stderr()),
                e.cut(),
                e.call() == null ? null : of(e.call()));
    }

    private Evidence.Call of(Evidence.Call call) {
        return new Evidence.Call(of(call.env()), of(call.files()), call.timeoutMs(), call.durationMs(), call.sides());
    }

    Map<String, String> of(Map<String, String> texts) {
        Map<String, String> masked = new LinkedHashMap<>(texts);
        masked.replaceAll((name, text) -> secrets.mask(text));
        return masked;
    }

    Result of(Result r) {
        return new Result(
                r.host(),
                r.stage(),
                r.check(),
                r.name(),
                r.status(),
                r.durationMs(),
                item(r.item()),
                r.attempt(),
                r.round(),
                r.peers(),
                r.ranOn(),
                r.inContainer(),
                text(r.command()),
                text(r.repeat()),
                text(r.advice()),
                r.metrics(),
                r.findings().stream()
                        .map(finding -> finding.reworded(secrets::mask))
                        .toList(),
                r.notes().stream().map(secrets::mask).toList(),
                facts(r.facts()),
                r.compared() == null
                        ? null
                        : new Result.Compared(
                                secrets.mask(r.compared().kind()),
                                of(r.compared().values())),
                r.excused(),
                r.ageS());
    }

    private Map<String, @Nullable Object> facts(Map<String, @Nullable Object> facts) {
        Map<String, @Nullable Object> masked = new LinkedHashMap<>();
        facts.forEach((name, value) -> masked.put(secrets.mask(name), item(value)));
        return masked;
    }

    private @Nullable String text(@Nullable String text) {
        return text == null ? null : secrets.mask(text);
    }

    private @Nullable Object item(@Nullable Object item) {
        return item == null ? null : secrets.maskData(item);
    }
}
