package checkrun.profiling.ascend;

import checkrun.profiling.capture.Description;
import checkrun.profiling.capture.Journal;
import checkrun.profiling.capture.Rank;
import checkrun.profiling.file.ProfileException;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads what an Ascend rank's files say of it, without its events. */
public final class Descriptions {
    private Descriptions() {}

    public static Description of(Rank rank, Journal journal) {
        Metadata metadata = new Metadata(Map.of());
        try {
            metadata = Metadata.ofFile(rank);
        } catch (ProfileException e) {
            journal.skip(e.getMessage());
        }
        String host = hostInName(rank);
        int device = -1;
        Set<String> steps = new HashSet<>();
        Set<String> used = new HashSet<>();
        if (rank.profilerDb() != null) {
            try (ProfilerDb db = ProfilerDb.of(rank)) {
                metadata = metadata.or(db.metadata());
                host = db.host().map(ProfilerDb.Host::name).orElse(host);
                device = db.device().orElse(-1);
                db.steps().forEach(step -> steps.add(String.valueOf(step.id())));
                db.groupIds().forEach(id -> used.add(Names.hash(id)));
            }
        } else if (rank.analysisDb() != null) {
            try (AnalysisDb db = AnalysisDb.of(rank)) {
                if (db.sql().has("StepTraceTime")) {
                    db.steps().forEach(step -> steps.add(step.step()));
                    if (db.sql().columns("StepTraceTime").contains("deviceId")) {
                        device = db.sql()
                                .list("SELECT ifnull(min(deviceId), -1) FROM StepTraceTime", row -> (int) row.whole(0))
                                .get(0);
                    }
                }
                if (db.sql().has(AnalysisDb.TIMES)) {
                    db.uses().forEach(use -> used.add(use.group()));
                }
            }
        } else {
            StepTrace.inText(rank).forEach(step -> steps.add(step.step()));
            device = StepTrace.deviceInText(rank);
        }
        return new Description(rank, host, device, metadata.arguments(), metadata.groups(), steps, used);
    }

    /** Unless told otherwise, the profiler names the folder HOST_PID_TIME_ascend_pt. */
    private static String hostInName(Rank rank) {
        Matcher name = Pattern.compile("(.+)_\\d+_\\d{14,17}_ascend_(pt|ms)")
                .matcher(String.valueOf(rank.path().getFileName()));
        return name.matches() ? name.group(1) : "";
    }
}
