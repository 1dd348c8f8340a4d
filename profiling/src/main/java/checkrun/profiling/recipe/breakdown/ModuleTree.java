package checkrun.profiling.recipe.breakdown;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import checkrun.profiling.ascend.ProfilerDb;
import checkrun.profiling.file.ProfileException;
import checkrun.profiling.measure.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Puts a rank's operators under the marked modules that contain them in host time. */
final class ModuleTree {
    private static final String BACKWARD = "[Backward]";

    /** One call of a module. */
    private static final class Instance implements Span {
        private final String name;
        private final Span span;
        private final List<ProfilerDb.FrameworkOp> operators = new ArrayList<>();
        private String parent = "";

        Instance(String name, Span span) {
            this.name = name;
            this.span = span;
        }

        @Override
        public long start() {
            return span.start();
        }

        @Override
        public long end() {
            return span.end();
        }
    }

    private record Work(String name, long start, long duration) {}

    private record Key(String parent, String module, int position, String kernels, List<String> sequence) {}

    private record Call(long start, Key key, ModuleRow row) {}

    private ModuleTree() {}

    static List<ModuleRow> of(ProfilerDb db) {
        List<Instance> modules = db.withMarks().marks().stream()
                .filter(mark -> mark.isRange() && mark.domain().equals("Module"))
                .map(mark -> new Instance(mark.message(), mark))
                .collect(toCollection(ArrayList::new));
        if (modules.isEmpty()) {
            throw ProfileException.unusable(
                    db.sql().path(), "it has no mstx ranges in the domain 'Module'; mark each nn.Module's call");
        }
        Map<Long, List<ProfilerDb.FrameworkOp>> origins = db.frameworkOpsByConnection();
        modules.addAll(backward(modules, origins));
        Map<ProfilerDb.FrameworkOp, List<Work>> work = new HashMap<>();
        BiConsumer<Long, Work> credit = (connection, each) -> origins.getOrDefault(connection, List.of())
                .forEach(
                        op -> work.computeIfAbsent(op, key -> new ArrayList<>()).add(each));
        Stream.concat(db.kernels().stream(), db.scheduleTasks().stream())
                .forEach(kernel ->
                        credit.accept(kernel.connection(), new Work(kernel.name(), kernel.start(), kernel.duration())));
        db.operators().forEach(op -> credit.accept(op.connection(), new Work(op.type(), op.start(), op.duration())));
        nest(modules, work.keySet()).forEach((op, module) -> module.operators.add(op));
        return grouped(modules.stream()
                .flatMap(module -> calls(module, work))
                .sorted(comparingLong(Call::start))
                .toList());
    }

    /** Sets each module's parent, and gives each operator's innermost module, in order. */
    private static Map<ProfilerDb.FrameworkOp, Instance> nest(
            List<Instance> modules, Collection<ProfilerDb.FrameworkOp> operators) {
        Map<ProfilerDb.FrameworkOp, Instance> homes = new LinkedHashMap<>();
        Deque<Instance> open = new ArrayDeque<>();
        for (Span each : Stream.<Span>concat(modules.stream(), operators.stream())
                .sorted(Span.OUTER_FIRST)
                .toList()) {
            open.removeIf(module -> module.end() < each.start());
            Instance home = open.stream()
                    .filter(module -> module.contains(each))
                    .findFirst()
                    .orElse(null);
            if (each instanceof Instance module) {
                module.parent = home == null ? "" : home.parent.isEmpty() ? home.name : home.parent + "/" + home.name;
                open.push(module);
            } else if (home != null) {
                homes.put((ProfilerDb.FrameworkOp) each, home);
            }
        }
        return homes;
    }

    /** Nobody marks the backward pass, so its modules are inferred from the forward operators that it mirrors. */
    private static List<Instance> backward(List<Instance> modules, Map<Long, List<ProfilerDb.FrameworkOp>> origins) {
        List<List<ProfilerDb.FrameworkOp>> pairs = origins.values().stream()
                .filter(ops -> ops.size() > 1
                        && !ops.get(0).name().startsWith("Enqueue")
                        && !ops.get(0).name().startsWith("Dequeue"))
                .map(ops -> List.of(ops.get(0), ops.get(ops.size() - 1)))
                .sorted(comparingLong(pair -> pair.get(1).start()))
                .toList();
        Map<ProfilerDb.FrameworkOp, Instance> homes =
                nest(modules, pairs.stream().map(pair -> pair.get(0)).toList());
        List<Map.Entry<Instance, Span>> runs = new ArrayList<>();
        for (List<ProfilerDb.FrameworkOp> pair : pairs) {
            Instance home = homes.get(pair.get(0));
            if (home == null) {
                continue;
            }
            Span span = pair.get(1);
            if (!runs.isEmpty() && runs.get(runs.size() - 1).getKey().equals(home)) {
                Span run = runs.remove(runs.size() - 1).getValue();
                span = Span.of(run.start(), Math.max(run.end(), span.end()));
            }
            runs.add(Map.entry(home, span));
        }
        List<Instance> inferred = new ArrayList<>();
        for (Map.Entry<Instance, Span> run : runs) {
            inferred.add(new Instance(BACKWARD + run.getKey().name, run.getValue()));
            if (!run.getKey().parent.isEmpty()) {
                inferred.add(new Instance(
                        run.getKey().parent,
                        Span.of(run.getValue().start() - 1, run.getValue().end() + 1)));
            }
        }
        return inferred;
    }

    private static Stream<Call> calls(Instance module, Map<ProfilerDb.FrameworkOp, List<Work>> work) {
        List<String> sequence =
                module.operators.stream().map(ProfilerDb.FrameworkOp::name).toList();
        return IntStream.range(0, sequence.size()).mapToObj(position -> {
            ProfilerDb.FrameworkOp op = module.operators.get(position);
            List<Work> own = work.getOrDefault(op, List.of());
            String kernels = own.stream()
                    .sorted(comparingLong(Work::start))
                    .map(Work::name)
                    .collect(joining(", "));
            double time = (double) own.stream().mapToLong(Work::duration).sum();
            return new Call(
                    op.start(),
                    new Key(module.parent, module.name, position, kernels, sequence),
                    new ModuleRow(module.parent, module.name, op.name(), kernels, time, time, 1));
        });
    }

    /** Neighbouring rows of one module that come from different sequences of operators get numbered. */
    private static List<ModuleRow> grouped(List<Call> calls) {
        Map<Key, ModuleRow> sums = new LinkedHashMap<>();
        calls.forEach(call -> sums.merge(call.key(), call.row(), ModuleRow::plus));
        List<List<Key>> runs = new ArrayList<>();
        for (Key key : sums.keySet()) {
            Key last = runs.isEmpty() ? null : runs.get(runs.size() - 1).get(0);
            if (last == null
                    || !last.parent().equals(key.parent())
                    || !last.module().equals(key.module())) {
                runs.add(new ArrayList<>());
            }
            runs.get(runs.size() - 1).add(key);
        }
        List<ModuleRow> rows = new ArrayList<>();
        for (List<Key> run : runs) {
            List<List<String>> sequences =
                    run.stream().map(Key::sequence).distinct().toList();
            run.forEach(key -> rows.add(requireNonNull(sums.get(key))
                    .named(key.module() + (sequences.size() > 1 ? "_" + sequences.indexOf(key.sequence()) : ""))));
        }
        return rows;
    }
}
