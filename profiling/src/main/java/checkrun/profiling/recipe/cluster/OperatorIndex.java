package checkrun.profiling.recipe.cluster;

import static java.util.stream.Collectors.toCollection;

import checkrun.profiling.ascend.AnalysisDb;
import checkrun.profiling.ascend.CommunicationJson;
import checkrun.profiling.capture.Rank;
import checkrun.profiling.file.ProfileException;
import com.fasterxml.jackson.core.JsonToken;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Where each operator's object lies in one rank's communication.json, and their totals. */
final class OperatorIndex {
    record Slice(CommunicationJson.Entry entry, long offset, int length) {}

    private final Rank rank;
    private final List<Slice> slices = new ArrayList<>();
    private final Map<List<String>, OperatorTotal> totals = new HashMap<>();

    OperatorIndex(Rank rank) {
        this.rank = rank;
    }

    static OperatorIndex of(Rank rank) {
        OperatorIndex index = new OperatorIndex(rank);
        Path file = rank.text(CommunicationJson.TIMES);
        CommunicationJson.each(file, (entry, json) -> {
            long offset = json.currentTokenLocation().getByteOffset();
            if (offset < 0 || json.currentToken() != JsonToken.START_OBJECT) {
                throw ProfileException.unusable(file, "expected an object for " + entry.name() + ", in UTF-8");
            }
            index.totals
                    .computeIfAbsent(List.of(entry.step(), entry.group()), key -> new OperatorTotal())
                    .add(json);
            index.slices.add(
                    new Slice(entry, offset, (int) (json.currentLocation().getByteOffset() - offset)));
        });
        return index;
    }

    Rank rank() {
        return rank;
    }

    List<Slice> slices() {
        return slices;
    }

    /** By step and group. */
    Map<List<String>, OperatorTotal> totals() {
        return totals;
    }

    Set<AnalysisDb.Use> uses() {
        return slices.stream()
                .map(slice -> new AnalysisDb.Use(
                        slice.entry().pointToPoint(), slice.entry().group()))
                .collect(toCollection(LinkedHashSet::new));
    }
}
