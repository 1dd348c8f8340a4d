package checkrun.profiling.verdict;

import checkrun.profiling.activity.Collective;
import checkrun.profiling.measure.Numbers;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The JSON fields that slow ranks and slow links share, after those of their own. */
final class FindingJson {
    private FindingJson() {}

    static Object of(
            Map<String, ? extends @Nullable Object> own,
            Cost cost,
            List<String> evidence,
            @Nullable Collective collective,
            String next) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>(own);
        fields.put("steps", cost.numberedSteps());
        fields.put("cost_us", Numbers.micros(cost.nanos()));
        fields.put("cost_share", Numbers.rounded(cost.share(), 4));
        fields.put("evidence", evidence);
        fields.put("collective", collective == null ? null : collective.name());
        fields.put("next", next);
        return fields;
    }
}
