package checkrun.engine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;

import checkrun.expression.Values;
import checkrun.record.Finding;
import checkrun.record.Result;
import checkrun.record.Status;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Judges one {@code same} check: among like hosts, those that differ from the majority are named. */
public final class Sameness {
    private static final String UNSET = "not set";

    private final Map<String, Ballot> ballots;
    private final Map<String, List<Finding>> findings = new LinkedHashMap<>();
    private final Set<String> alone = new HashSet<>();

    /** @param ballots by host */
    public Sameness(Map<String, Ballot> ballots) {
        this.ballots = ballots;
        Map<String, List<String>> kinds = new LinkedHashMap<>();
        ballots.forEach((host, ballot) -> {
            if (ballot.kind() != null) {
                kinds.computeIfAbsent(ballot.kind(), key -> new ArrayList<>()).add(host);
            }
        });
        ballots.forEach((host, ballot) -> {
            if (ballot.kind() == null) {
                add(
                        host,
                        Finding.of(
                                kinds.isEmpty() ? Finding.Severity.WARN : Finding.Severity.UNKNOWN,
                                ballot.what() + " was not compared: `" + ballot.among()
                                        + "` has no value, so its like hosts are not known"));
            }
        });
        kinds.values().forEach(this::judgeAlike);
    }

    public List<Finding> findings(String host) {
        return findings.getOrDefault(host, List.of());
    }

    Outcome outcome(String host) {
        Outcome outcome = alone.contains(host)
                ? Outcome.notRun(Status.SKIPPED, "there is no like host to compare it with")
                : new Outcome();
        Ballot own = ballot(host);
        outcome.findings.addAll(findings(host));
        outcome.advice = alone.contains(host) ? null : own.advice();
        outcome.compared = own.kind() == null || own.values() == null
                ? null
                : new Result.Compared(own.kind(), new TreeMap<>(own.values()));
        return outcome;
    }

    private void judgeAlike(List<String> alike) {
        List<String> voters =
                alike.stream().filter(host -> ballot(host).values() != null).toList();
        for (String host : alike) {
            String what = ballot(host).what();
            if (ballot(host).values() == null) {
                add(
                        host,
                        voters.isEmpty()
                                ? Finding.of(
                                        Finding.Severity.WARN,
                                        "no like host states its " + what + ", so it was not compared")
                                : Finding.of(
                                        Finding.Severity.UNKNOWN,
                                        "this host does not state its " + what + ", as " + voters.get(0) + " does"));
            } else if (voters.size() == 1) {
                alone.add(host);
            }
        }
        voters.stream()
                .flatMap(host -> values(host).keySet().stream())
                .collect(toCollection(TreeSet::new))
                .forEach(key -> judgeKey(key, voters));
    }

    private void judgeKey(String key, List<String> voters) {
        Map<String, List<String>> camps = voters.stream()
                .collect(groupingBy(host -> values(host).getOrDefault(key, UNSET), LinkedHashMap::new, toList()));
        int most = camps.values().stream().mapToInt(List::size).max().orElseThrow();
        String good = ballot(voters.get(0)).good();
        List<Map.Entry<String, List<String>>> leaders = camps.entrySet().stream()
                .filter(camp -> camp.getValue().size() == most && (good == null || good.equals(camp.getKey())))
                .toList();
        camps.forEach((own, hosts) -> leaders.stream()
                .filter(leader -> !leader.getKey().equals(own))
                .findFirst()
                .ifPresent(leader -> hosts.forEach(
                        host -> add(host, differs(host, key, leader, leaders.size() > 1, voters.size())))));
    }

    private Finding differs(String host, String key, Map.Entry<String, List<String>> others, boolean tie, int all) {
        List<String> camp = others.getValue();
        String own = Values.brief(values(host).getOrDefault(key, UNSET));
        String theirs = Values.brief(others.getKey());
        String where = camp.size() == 1 ? camp.get(0) : camp.size() + " of " + all + " like hosts";
        String message = (ballot(host).what() + " " + key).strip() + " is " + own + " here, but " + theirs + " on "
                + where + (tie ? "; no majority says which is right" : "");
        return Finding.of(Finding.Severity.FAIL, message)
                .at(key.isEmpty() ? null : key)
                .comparing(theirs, own);
    }

    private Ballot ballot(String host) {
        return requireNonNull(ballots.get(host));
    }

    private Map<String, String> values(String host) {
        return requireNonNull(ballot(host).values());
    }

    private void add(String host, Finding finding) {
        boolean warns = finding.severity() == Finding.Severity.FAIL
                ? ballot(host).minor()
                : ballot(host).optional();
        findings.computeIfAbsent(host, key -> new ArrayList<>())
                .add(warns ? finding.as(Finding.Severity.WARN) : finding);
    }
}
