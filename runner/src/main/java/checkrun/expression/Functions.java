package checkrun.expression;

import static java.util.Objects.requireNonNullElse;

import checkrun.checks.parser.Regex;
import checkrun.text.Durations;
import checkrun.text.Glob;
import checkrun.text.NearName;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import dev.cel.runtime.CelFunctionBinding;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The functions that playbooks have beyond CEL's own. */
final class Functions {
    private static final Pattern NUMBER = Pattern.compile("^\\s*(-?\\d+(?:\\.\\d+)?(?:[eE][-+]?\\d+)?)[^\\d]*$");
    private static final Pattern SIZE = Pattern.compile("(?i)(\\d+(?:\\.\\d+)?)([KMG]?)");

    private Functions() {}

    static List<CelFunctionBinding> bindings() {
        return List.of(
                CelFunctionBinding.from("count", String.class, String.class, (text, regex) ->
                        (long) findAll(text, regex).size()),
                CelFunctionBinding.from("find_all", String.class, String.class, Functions::findAll),
                CelFunctionBinding.from(
                        "matches",
                        String.class,
                        String.class,
                        (text, regex) -> new Regex(regex, false).isFoundIn(text)),
                CelFunctionBinding.from(
                        "glob", String.class, String.class, (text, pattern) -> Glob.matches(pattern, text)),
                CelFunctionBinding.from(
                        "nearest",
                        String.class,
                        Object.class,
                        (name, known) -> NearName.find(
                                        name,
                                        list(known).stream().map(Values::text).toList())
                                .orElse("")),
                CelFunctionBinding.from("number", Object.class, Functions::number),
                CelFunctionBinding.from("sum", Object.class, Functions::sum),
                CelFunctionBinding.from("merge", Object.class, Object.class, Functions::merge),
                CelFunctionBinding.from("to_map", Object.class, Functions::toMap),
                CelFunctionBinding.from("commonest", Object.class, Functions::commonest),
                CelFunctionBinding.from("in_subnet", String.class, String.class, Functions::inSubnet),
                CelFunctionBinding.from(
                        "seconds", String.class, text -> (Durations.parse(text).toMillis() + 999) / 1000),
                CelFunctionBinding.from("byte_count", Object.class, Functions::byteCount),
                CelFunctionBinding.from("sweep", List.of(Object.class, Object.class, Long.class), Functions::sweep));
    }

    private static List<String> findAll(String text, String regex) {
        return new Regex(regex, true)
                .findAll(text, match -> requireNonNullElse(match.group(Math.min(1, match.groupCount())), ""));
    }

    /** @throws IllegalArgumentException if the call has a regular expression written out that cannot be used */
    static void verifyPattern(CelExpr.CelCall call) {
        if (Set.of("matches", "count", "find_all").contains(call.function())
                && !call.args().isEmpty()) {
            CelConstant last = call.args().get(call.args().size() - 1).constantOrDefault();
            if (last.getKind() == CelConstant.Kind.STRING_VALUE) {
                new Regex(last.stringValue(), false).groupNames();
            }
        }
    }

    private static Number number(Object value) {
        if (value instanceof Number number) {
            return number;
        }
        Matcher matcher = NUMBER.matcher(value instanceof String text ? text : "");
        if (!matcher.find()) {
            throw new EvaluationException(Values.describe(value) + " is not a number");
        }
        String digits = matcher.group(1);
        if (digits.matches("-?\\d{1,18}")) {
            return Long.valueOf(digits);
        }
        return Double.valueOf(digits);
    }

    private static Number sum(Object value) {
        List<Number> numbers = list(value).stream().map(Functions::number).toList();
        if (numbers.stream().allMatch(Long.class::isInstance)) {
            return numbers.stream().mapToLong(Number::longValue).sum();
        }
        return numbers.stream().mapToDouble(Number::doubleValue).sum();
    }

    private static Object merge(Object weaker, Object stronger) {
        if (weaker instanceof Map<?, ?> first && stronger instanceof Map<?, ?> second) {
            Map<Object, Object> merged = new LinkedHashMap<>(first);
            merged.putAll(second);
            return merged;
        }
        throw new EvaluationException("merge() takes two maps");
    }

    private static Object toMap(Object pairs) {
        Map<Object, Object> map = new LinkedHashMap<>();
        for (Object item : list(pairs)) {
            List<?> pair = list(item);
            if (pair.size() != 2) {
                throw new EvaluationException("to_map() takes [key, value] pairs, not " + Values.describe(item));
            }
            map.put(pair.get(0), pair.get(1));
        }
        return map;
    }

    private static Object commonest(Object value) {
        Map<Object, Integer> counts = new LinkedHashMap<>();
        list(value).forEach(item -> counts.merge(item, 1, Integer::sum));
        return counts.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .orElseThrow(() -> new EvaluationException("commonest() of an empty list"))
                .getKey();
    }

    private static boolean inSubnet(String address, String subnet) {
        String[] parts = subnet.split("/", 2);
        int hostBits = parts.length == 2 ? 32 - Integer.parseInt(parts[1]) : 0;
        return ipv4(address) >> hostBits == ipv4(parts[0]) >> hostBits;
    }

    private static long ipv4(String address) {
        if (!address.matches("\\d{1,3}(\\.\\d{1,3}){3}")) {
            throw new EvaluationException(Values.describe(address) + " is not an IPv4 address");
        }
        return Stream.of(address.split("\\.")).mapToLong(Long::parseLong).reduce(0, (bits, octet) -> bits << 8 | octet);
    }

    private static long byteCount(Object size) {
        Matcher matcher = SIZE.matcher(Values.text(size));
        if (!matcher.matches()) {
            throw new EvaluationException(Values.describe(size) + " is not a size such as 128M");
        }
        int power = matcher.group(2).isEmpty()
                ? 0
                : 1 + "KMG".indexOf(matcher.group(2).toUpperCase(Locale.ROOT));
        return (long) (Double.parseDouble(matcher.group(1)) * (1L << (10 * power)));
    }

    private static Object sweep(Object[] arguments) {
        long first = byteCount(arguments[0]);
        long last = byteCount(arguments[1]);
        long factor = (Long) arguments[2];
        if (first < 1 || last < first || factor < 2) {
            throw new EvaluationException("a sweep needs 0 < first <= last and a factor of 2 or more");
        }
        List<Long> sizes = new ArrayList<>(List.of(first));
        for (long size = first; size <= last / factor; size *= factor) {
            sizes.add(size * factor);
        }
        return sizes;
    }

    private static List<?> list(Object value) {
        if (value instanceof List<?> list) {
            return list;
        }
        throw new EvaluationException("expected a list, not " + Values.describe(value));
    }
}
