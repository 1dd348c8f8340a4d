package checkrun.history;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import checkrun.expression.Values;
import checkrun.record.Finding;
import checkrun.record.HostVerdict;
import checkrun.record.Result;
import checkrun.record.Shown;
import checkrun.record.Status;
import checkrun.record.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What changed from one run to another. This is the document of {@code diff -o json}.
 *
 * @param hosts those whose verdict changed, or that only one run has
 * @param versions and whatever else the checks show as one value
 */
public record Difference(
        Side before,
        Side after,
        List<Change> hosts,
        List<Change> checks,
        List<Change> versions,
        List<Change> cards,
        List<Change> metrics) {
    private static final List<String> CARD_VERSIONS = List.of("model", "bios");

    public record Side(
            String id,
            String playbook,
            String started,
            Status status,
            boolean simulated,
            @Nullable String replayOf) {
        static Side of(Verdict run) {
            return new Side(run.id(), run.playbook(), run.started(), run.status(), run.simulated(), run.replayOf());
        }
    }

    /** A null value is one that the run does not have. */
    public record Change(
            String host,
            String what,
            @Nullable Object before,
            @Nullable Object after,
            @Nullable String note) {}

    /** @param threshold the percentage by which a metric must have moved */
    public static Difference of(Verdict before, Verdict after, double threshold) {
        Map<String, View> old = View.of(before);
        Map<String, View> now = View.of(after);
        Map<String, String> homes = new HashMap<>();
        old.values()
                .forEach(view -> view.cards()
                        .forEach((slot, identity) ->
                                homes.merge(identity, view.host().name() + " " + slot, (one, another) -> "")));
        Difference all = new Difference(
                Side.of(before),
                Side.of(after),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>());
        for (String host : union(old, now)) {
            View a = old.get(host);
            View b = now.get(host);
            String from = a == null ? null : a.verdict();
            String to = b == null ? null : b.verdict();
            if (!Objects.equals(from, to)) {
                all.hosts.add(new Change(
                        host, "verdict", from, to, b == null ? null : b.host().reason()));
            }
            if (a != null && b != null) {
                all.compare(host, a, b, homes);
                all.compareMetrics(host, a, b, threshold);
            }
        }
        return all;
    }

    private void compare(String host, View a, View b, Map<String, String> homes) {
        for (String check : union(a.checks(), b.checks())) {
            Status from = a.checks().get(check);
            Status to = b.checks().get(check);
            if (from != to) {
                checks.add(new Change(
                        host,
                        check,
                        from == null ? null : from.label(),
                        to == null ? null : to.label(),
                        b.causes().get(check)));
            } else if (!Objects.equals(a.devices().get(check), b.devices().get(check))) {
                checks.add(new Change(
                        host,
                        check,
                        a.devices().get(check),
                        b.devices().get(check),
                        b.causes().get(check)));
            }
        }
        // What one run never got to read has not changed.
        a.versions().forEach((name, from) -> {
            String to = b.versions().get(name);
            if (to != null && !to.equals(from)) {
                versions.add(new Change(host, name, from, to, null));
            }
        });
        for (String slot :
                a.cards().isEmpty() || b.cards().isEmpty() ? Set.<String>of() : union(a.cards(), b.cards())) {
            String from = a.cards().get(slot);
            String to = b.cards().get(slot);
            if (!Objects.equals(from, to)) {
                String home = homes.getOrDefault(to, "");
                cards.add(new Change(
                        host,
                        slot,
                        from,
                        to,
                        to == null
                                ? "gone"
                                : !home.isEmpty() ? "moved from " + home : from == null ? "added" : "swapped"));
            }
        }
    }

    private void compareMetrics(String host, View a, View b, double threshold) {
        a.metrics().forEach((name, from) -> {
            Result.Metric to = b.metrics().get(name);
            double old = from.value().doubleValue();
            double moved = to == null ? 0 : to.value().doubleValue() - old;
            // One link fewer is news, however many there are.
            boolean count = to != null
                    && from.value() instanceof Long
                    && to.value() instanceof Long
                    && !String.valueOf(to.unit()).contains("/");
            if (to != null && moved != 0 && (count || Math.abs(moved) * 100 >= threshold * Math.abs(old))) {
                String share = old == 0 ? "" : String.format(Locale.ROOT, "%+.1f%%", moved * 100 / Math.abs(old));
                metrics.add(new Change(
                        host,
                        name + (to.unit() == null ? "" : " (" + to.unit() + ")"),
                        from.value(),
                        to.value(),
                        share.isEmpty() ? null : share));
            }
        });
    }

    private static Set<String> union(Map<String, ?> a, Map<String, ?> b) {
        return Stream.concat(a.keySet().stream(), b.keySet().stream()).collect(toCollection(LinkedHashSet::new));
    }

    /** One host in one run. */
    private record View(
            HostVerdict host,
            Map<String, Status> checks,
            Map<String, String> causes,
            Map<String, String> devices,
            Map<String, String> versions,
            Map<String, String> cards,
            Map<String, Result.Metric> metrics) {
        static Map<String, View> of(Verdict run) {
            Map<String, View> views = new LinkedHashMap<>();
            run.hosts()
                    .forEach(host -> views.put(
                            host.name(),
                            new View(
                                    host,
                                    new LinkedHashMap<>(),
                                    new HashMap<>(),
                                    new HashMap<>(),
                                    new LinkedHashMap<>(),
                                    new LinkedHashMap<>(),
                                    new LinkedHashMap<>())));
            run.counted()
                    .forEach(result -> requireNonNull(views.get(result.host())).add(result));
            return views;
        }

        String verdict() {
            return host.status().label() + (host.ready() ? ", ready" : host.inUse() ? ", in use" : ", not ready");
        }

        private void add(Result result) {
            checks.merge(result.check(), result.status(), Status::worse);
            result.findings().stream()
                    .findFirst()
                    .ifPresent(finding -> causes.putIfAbsent(result.check(), finding.summary()));
            result.findings().stream()
                    .map(Finding::device)
                    .filter(Objects::nonNull)
                    .distinct()
                    .forEach(device -> devices.merge(result.check(), device, (a, b) -> a + ", " + b));
            String item = result.item() == null ? "" : " [" + Values.brief(result.item()) + "]";
            result.metrics()
                    .forEach(metric -> metrics.putIfAbsent(result.check() + item + " " + metric.name(), metric));
            result.facts().forEach((name, value) -> {
                if (name.equals(Shown.CARDS)) {
                    Shown.rows(value).forEach(this::addCard);
                } else if (value != null
                        && !(value instanceof List<?>)
                        && !name.equals(Shown.PEER_ENV)
                        && !(value instanceof Map<?, ?>)
                        && result.metrics().stream()
                                .noneMatch(metric -> metric.name().equals(name))) {
                    versions.put(name, Values.text(value));
                }
            });
        }

        /** Indexes shift when a card is lost, and bus addresses do not. */
        private void addCard(Map<?, ?> card) {
            String slot = Values.text(card.containsKey("address") ? card.get("address") : card.get("card"));
            String identity = Stream.of("serial", "uuid")
                    .filter(card::containsKey)
                    .map(field -> field + " " + card.get(field))
                    .collect(joining(", "));
            cards.put(slot, identity.isEmpty() ? "a card" : identity);
            CARD_VERSIONS.stream()
                    .filter(card::containsKey)
                    .forEach(field -> versions.put(field + " of the card at " + slot, Values.text(card.get(field))));
        }
    }
}
