package checkrun.history;

import checkrun.record.Evidence;
import checkrun.record.EvidenceFile;
import checkrun.record.Inquiry;
import checkrun.record.Recipe;
import checkrun.record.RecordWriter;
import checkrun.record.Result;
import checkrun.record.RunHeader;
import checkrun.record.RunRecord;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;

/** Copies some hosts' part of a record, for a bundle. */
public final class Excerpt {
    private Excerpt() {}

    /** Returns the copy, which lies in a new folder below {@code parent}. */
    public static RunRecord write(RunRecord whole, Set<String> hosts, Disguise disguise, Path parent)
            throws IOException {
        RunRecord part = whole.only(hosts);
        if (!part.header().id().matches("[\\w-]+")) {
            throw new IOException("the run's id is damaged");
        }
        EvidenceFile evidence = new EvidenceFile(whole);
        Recipe recipe = whole.recipe().map(disguise::of).orElse(null);
        try (RecordWriter copy = new RecordWriter(parent, disguise.of(part.header(), RunHeader.class), recipe)) {
            part.results().forEach(result -> copy.add(disguise.of(result, Result.class)));
            copy.add(disguise.of(part.inquiry(), Inquiry.class));
            evidence.entries().stream()
                    .filter(entry -> entry.involves(hosts))
                    .forEach(entry -> copy.add(disguise.of(evidence.read(entry), Evidence.class)));
            return whole.end() == null
                    ? RunRecord.read(copy.folder())
                    : copy.end(whole.end().finished(), whole.end().complete());
        }
    }
}
