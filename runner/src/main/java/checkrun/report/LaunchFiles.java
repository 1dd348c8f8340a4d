package checkrun.report;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import checkrun.expression.Values;
import checkrun.record.HostVerdict;
import checkrun.record.Result;
import checkrun.record.RunHeader;
import checkrun.record.Shown;
import checkrun.text.ShellWords;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a launcher needs of the ready hosts. Without any the files are empty, so that no old list stays in use. */
record LaunchFiles(Account account, Consumer<String> warnings) {
    String hostfile(Format.HostsBy by) {
        Map<String, Map<String, Object>> facts = Shown.byHost(account.verdict().counted());
        StringBuilder text = new StringBuilder(remark());
        for (RunHeader.HostOutline host : ready()) {
            Map<String, Object> own = facts.getOrDefault(host.name(), Map.of());
            // An inventory's name holds the port or the user where two entries would collide.
            String name = by == Format.HostsBy.ADDRESS
                    ? own.getOrDefault(Shown.ADDRESS, "").toString()
                    : host.name().matches("[^@:]+") ? host.name() : host.address();
            long slots = requireNonNullElse(
                    host.slots(), (long) Shown.rows(own.get(Shown.CARDS)).size());
            if (name.matches("[\\p{L}\\d_:][\\p{L}\\d_.:%-]*")) {
                text.append(name).append(slots > 0 ? " slots=" + slots : "").append('\n');
            } else {
                warnings.accept("the hostfile leaves out " + host.name() + ": "
                        + (by == Format.HostsBy.ADDRESS
                                ? "the run did not learn its training address"
                                : "no launcher would read its name"));
            }
        }
        return text.toString();
    }

    /** For sh. What differs between hosts is chosen by the host's own name. */
    String environment() {
        Map<String, Map<String, String>> tested = tested();
        Map<String, String> common =
                new TreeMap<>(tested.values().stream().findFirst().orElse(Map.of()));
        tested.values().forEach(own -> common.entrySet().retainAll(own.entrySet()));
        StringBuilder text = new StringBuilder(remark());
        exports(common).forEach(line -> text.append(line).append('\n'));
        Map<String, Map<String, Object>> facts = Shown.byHost(account.verdict().counted());
        Map<List<String>, List<String>> differing = new LinkedHashMap<>();
        tested.forEach((host, own) -> {
            own.keySet().removeAll(common.keySet());
            String name = facts.getOrDefault(host, Map.of())
                    .getOrDefault(Shown.HOSTNAME, host)
                    .toString();
            if (!own.isEmpty()) {
                differing
                        .computeIfAbsent(exports(own), same -> new ArrayList<>())
                        .add(ShellWords.quoted(name));
            }
        });
        if (!differing.isEmpty()) {
            text.append("case $(hostname) in\n");
            differing.forEach((lines, names) ->
                    text.append("  %s) %s ;;\n".formatted(String.join(" | ", names), String.join("; ", lines))));
            text.append("esac\n");
        }
        return text.toString();
    }

    private Map<String, Map<String, String>> tested() {
        Set<String> ready = ready().stream().map(RunHeader.HostOutline::name).collect(toSet());
        Map<String, Map<String, String>> tested = new LinkedHashMap<>();
        BiConsumer<String, @Nullable Object> learn = (host, fact) -> {
            if (ready.contains(host) && fact instanceof Map<?, ?> variables) {
                Map<String, String> own = tested.computeIfAbsent(host, name -> new TreeMap<>());
                variables.forEach((name, value) -> own.put(name.toString(), Values.text(value)));
            }
        };
        for (Result result : account.verdict().counted()) {
            learn.accept(result.host(), result.facts().get(Shown.ENV));
            result.peers().forEach(peer -> learn.accept(peer, result.facts().get(Shown.PEER_ENV)));
        }
        if (tested.isEmpty() && !ready.isEmpty()) {
            warnings.accept("the env file is empty: the run tested no collective");
        }
        return tested;
    }

    private static List<String> exports(Map<String, String> variables) {
        return variables.entrySet().stream()
                .filter(variable -> variable.getKey().matches("[A-Za-z_]\\w*"))
                .map(variable -> "export " + variable.getKey() + "=" + ShellWords.word(variable.getValue()))
                .toList();
    }

    private List<RunHeader.HostOutline> ready() {
        Set<String> names = account.verdict().hosts().stream()
                .filter(HostVerdict::ready)
                .map(HostVerdict::name)
                .collect(toSet());
        return account.record().header().hosts().stream()
                .filter(host -> names.contains(host.name()))
                .toList();
    }

    private String remark() {
        return account.caveat().isEmpty() ? "" : "# " + account.caveat() + "\n";
    }
}
