package checkrun.profiling.kineto;

import checkrun.profiling.activity.Activity;
import checkrun.profiling.activity.Events;
import checkrun.profiling.activity.Source;
import checkrun.profiling.activity.Vendor;
import checkrun.profiling.ascend.Names;
import checkrun.profiling.capture.Rank;
import checkrun.profiling.file.ChromeTrace;
import checkrun.profiling.file.JsonFile;
import checkrun.profiling.file.Tree;
import com.fasterxml.jackson.core.JsonToken;
import java.nio.file.Path;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One trace for each rank, plain or gzipped. */
public final class KinetoSource implements Source {
    private static final Pattern RANK_IN_NAME = Pattern.compile("(?i)rank[-_]?(\\d{1,6})");

    private final Set<Integer> withoutCards = ConcurrentHashMap.newKeySet();

    /** Nothing for other JSON, and -1 for a trace that does not say. It reads no further than it must. */
    public static OptionalInt rankOf(Path file) {
        return JsonFile.read(file, json -> {
            boolean trace = false;
            for (String field = json.currentToken() == JsonToken.START_OBJECT ? json.nextFieldName() : null;
                    field != null;
                    field = json.nextFieldName()) {
                json.nextToken();
                long rank = field.equals("distributedInfo")
                        ? new Tree(JsonFile.value(json)).get("rank").whole(-1)
                        : -1;
                if (rank >= 0) {
                    return OptionalInt.of(Math.toIntExact(rank));
                }
                trace |= field.equals("traceEvents");
                json.skipChildren();
            }
            Matcher name = RANK_IN_NAME.matcher(String.valueOf(file.getFileName()));
            return trace ? OptionalInt.of(name.find() ? Integer.parseInt(name.group(1)) : -1) : OptionalInt.empty();
        });
    }

    /** What reading it may take of the heap, in bytes. */
    public static long weight(Rank rank) {
        return (48 << 20)
                + rank.path().toFile().length() * (rank.path().toString().endsWith(".gz") ? 16 : 1) / 8;
    }

    @Override
    public Activity read(Rank rank) {
        TraceSummary summary = new TraceSummary();
        Activity activity = summary.finish(rank, ChromeTrace.read(rank.path(), TraceSummary.ARGUMENTS, summary::add));
        if (activity.vendor() == Vendor.NONE) {
            withoutCards.add(rank.id());
        }
        return activity;
    }

    @Override
    public void walk(Rank rank, Events events) {
        boolean onProcessor = withoutCards.contains(rank.id());
        ChromeTrace.read(rank.path(), Set.of(), event -> {
            Events.Lane lane = switch (Role.of(event)) {
                case KERNEL -> Events.Lane.COMPUTE;
                case COPY -> Events.Lane.COPY;
                case RUNTIME -> Events.Lane.RUNTIME;
                case OPERATOR -> onProcessor ? Events.Lane.COMPUTE : Events.Lane.FRAMEWORK;
                case ANNOTATION -> Events.Lane.FRAMEWORK;
                case DEVICE_ANNOTATION -> Names.isPass(event.name()) ? Events.Lane.PASS : null;
                default -> null;
            };
            if (lane != null) {
                events.event(lane, event.name(), event.start(), event.end());
            }
        });
    }
}
