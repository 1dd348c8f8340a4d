package checkrun.engine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;

import checkrun.expression.EvaluationException;
import checkrun.expression.Expression;
import checkrun.expression.Scope;
import checkrun.expression.Values;
import checkrun.playbook.Check;
import checkrun.playbook.Comparison;
import checkrun.record.Finding;
import checkrun.record.Status;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Judges one {@code same} check: among like hosts, those that differ from the majority are named. */
final class Sameness {
    private static final String UNSET = "not set";

    /** @param values by key; a single value has the empty key */
    private record Vote(String host, Scope scope, @Nullable Map<String, String> values) {}

    private final Check check;
    private final Comparison comparison;
    private final Map<String, Outcome> outcomes = new HashMap<>();

    Sameness(Check check) {
        this.check = check;
        this.comparison = requireNonNull(check.comparison());
    }

    /** Takes and gives its entries by the hosts' names. */
    Map<String, Outcome> judge(Map<String, Scope> hosts) {
        Map<String, List<Vote>> kinds = new LinkedHashMap<>();
        List<Vote> ofNoKind = new ArrayList<>();
        hosts.forEach((host, scope) -> {
            outcomes.put(host, new Outcome());
            try {
                if (check.when() != null && !check.when().holds(scope)) {
                    outcomes.put(host, Outcome.notRun(Status.SKIPPED, "it does not apply"));
                    return;
                }
            } catch (EvaluationException e) {
                add(host, Troubles.unevaluable(e));
                return;
            }
            Vote vote = new Vote(
                    host,
                    scope,
                    stated(comparison.same(), scope).map(Sameness::byKey).orElse(null));
            Optional<Object> kind = comparison.among() == null ? Optional.of("") : stated(comparison.among(), scope);
            kind.map(value -> kinds.computeIfAbsent(Values.text(value), key -> new ArrayList<>()))
                    .orElse(ofNoKind)
                    .add(vote);
        });
        for (Vote vote : ofNoKind) {
            add(
                    vote.host(),
                    Finding.of(
                            kinds.isEmpty() ? Finding.Severity.WARN : Finding.Severity.UNKNOWN,
                            what(vote) + " was not compared: `"
                                    + requireNonNull(comparison.among()).source()
                                    + "` has no value, so its like hosts are not known"));
        }
        kinds.values().forEach(this::judgeAlike);
        hosts.forEach((host, scope) -> {
            Outcome outcome = requireNonNull(outcomes.get(host));
            outcome.lower(check.criteria(), scope);
            outcome.advice = check.advice() == null
                    ? null
                    : check.advice().text(scope.preview()).strip();
        });
        return outcomes;
    }

    private static Optional<Object> stated(Expression fact, Scope scope) {
        return fact.evaluateIfAble(scope).filter(value -> !value.equals(""));
    }

    private static Map<String, String> byKey(Object value) {
        Map<String, String> values = new TreeMap<>();
        if (value instanceof Map<?, ?> map) {
            map.forEach((key, entry) -> values.put(key.toString(), Values.text(entry)));
        } else {
            values.put("", Values.text(value));
        }
        return values;
    }

    private void judgeAlike(List<Vote> alike) {
        List<Vote> votes = alike.stream().filter(vote -> vote.values() != null).toList();
        for (Vote vote : alike) {
            if (vote.values() == null) {
                add(
                        vote.host(),
                        votes.isEmpty()
                                ? Finding.of(
                                        Finding.Severity.WARN,
                                        "no like host states its " + what(vote) + ", so it was not compared")
                                : Finding.of(
                                        Finding.Severity.UNKNOWN,
                                        "this host does not state its " + what(vote) + ", as "
                                                + votes.get(0).host() + " does"));
            } else if (votes.size() == 1) {
                outcomes.put(vote.host(), Outcome.notRun(Status.SKIPPED, "there is no like host to compare it with"));
            }
        }
        votes.stream()
                .flatMap(vote -> requireNonNull(vote.values()).keySet().stream())
                .collect(toCollection(TreeSet::new))
                .forEach(key -> judgeKey(key, votes));
    }

    private void judgeKey(String key, List<Vote> votes) {
        List<Map.Entry<String, List<Vote>>> camps = votes.stream()
                .collect(groupingBy(
                        vote -> requireNonNull(vote.values()).getOrDefault(key, UNSET), LinkedHashMap::new, toList()))
                .entrySet()
                .stream()
                .sorted(Comparator.comparingInt(camp -> -camp.getValue().size()))
                .toList();
        if (camps.size() < 2) {
            return;
        }
        Optional<String> good = Optional.ofNullable(comparison.good())
                .map(value -> value.textOr(votes.get(0).scope(), ""));
        Map.Entry<String, List<Vote>> largest = camps.get(0);
        List<Map.Entry<String, List<Vote>>> leaders = camps.stream()
                .filter(camp -> camp.getValue().size() == largest.getValue().size()
                        && good.orElse(camp.getKey()).equals(camp.getKey()))
                .toList();
        for (Map.Entry<String, List<Vote>> camp : camps) {
            leaders.stream()
                    .filter(leader -> !leader.getKey().equals(camp.getKey()))
                    .findFirst()
                    .ifPresent(leader -> camp.getValue()
                            .forEach(vote -> add(
                                    vote.host(),
                                    differs(vote, key, camp.getKey(), leader, leaders.size() > 1, votes.size()))));
        }
    }

    private Finding differs(
            Vote vote, String key, String own, Map.Entry<String, List<Vote>> others, boolean tie, int all) {
        List<Vote> camp = others.getValue();
        String where = camp.size() == 1 ? camp.get(0).host() : camp.size() + " of " + all + " like hosts";
        String message = (what(vote) + " " + key).strip() + " is " + Values.brief(own) + " here, but "
                + Values.brief(others.getKey()) + " on " + where + (tie ? "; no majority says which is right" : "");
        return new Finding(
                Finding.Severity.FAIL,
                key.isEmpty() ? null : key,
                message,
                Values.brief(others.getKey()),
                Values.brief(own),
                null,
                false);
    }

    private String what(Vote vote) {
        return comparison.what() == null
                ? check.id()
                : comparison.what().text(vote.scope().preview());
    }

    private void add(String host, Finding finding) {
        requireNonNull(outcomes.get(host)).findings.add(finding);
    }
}
