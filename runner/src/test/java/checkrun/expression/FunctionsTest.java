package checkrun.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FunctionsTest {
    private static final Scope NOTHING = Scope.of(name -> null);
    private static final List<String> TRUTHS = List.of(
            "count('a1 b22', r'\\d+') == 2 && find_all('a=1\\nb=2', r'^(\\w)=') == ['a', 'b']",
            "glob('/usr/lib/Xorg', '*/X?rg') && !glob('Xorg2', 'Xorg') && !glob('ab', 'a.')",
            "number(' 81920MiB') == 81920 && number('2.5 GT/s') == 2.5 && sum([1, '2']) == 3 && sum([]) == 0",
            "merge({'a': 1, 'b': 1}, {'b': 2}) == {'a': 1, 'b': 2} && commonest([1, 2, 2]) == 2",
            "to_map([['a', 1]]) == {'a': 1} && nearest('DEBG', ['DEBUG', 'ALGO']) == 'DEBUG' && nearest('X', ['ALGO']) == ''",
            "in_subnet('198.18.1.9', '198.18.0.2/16') && !in_subnet('198.18.1.9', '198.18.0.2/24')",
            "seconds('1m30s') == 90 && byte_count('8M') == 8388608 && sweep('1K', 5000, 2) == [1024, 2048, 4096]",
            "size('ab') == 2 && 'ab'.contains('b') && 'ab'.startsWith('a') && 'ab'.endsWith('b') && 'ab'.matches('b')",
            "int('1') == 1 && double('1.5') == 1.5 && string(1) == '1' && bool('true') && type(dyn(1)) == int",
            "'ab'.charAt(1) == 'b' && '%d'.format([1]) == '1' && 'aba'.indexOf('a') + 'aba'.lastIndexOf('a') == 2",
            "'a,b'.split(',').join('-') == 'a-b' && 'A'.lowerAscii() + 'b'.upperAscii() == 'aB' && 'ab'.replace('a', '') == 'b'",
            "' abc '.trim().substring(1) == 'bc' && [[2], [1, 2]].flatten().distinct().sort().slice(0, 1) == [1]",
            "lists.range(2) == [0, 1] && math.ceil(1.2) + math.floor(1.2) + math.round(1.2) + math.abs(-1) + math.sqrt(4) == 7",
            "math.bitAnd(6, 3) + math.bitOr(4, 1) == 7 && math.greatest([1, 2]) + math.least(1, 2) == 3",
            "{'a': 1}.?b.or({'a': 1}.?a).value() == 1 && !{'a': 1}.?b.hasValue() && {'a': 1}.?b.orValue(2) == 2");

    @Test
    void everyFunctionThatLoadsAlsoWorks() {
        assertThat(TRUTHS).allMatch(truth -> Expression.compile(truth).holds(NOTHING));
        assertThat(String.join(" ", TRUTHS))
                .contains(Cel.FUNCTIONS.stream().map(name -> name + "(").toList());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "number('N/A')",
                "number('1,024')",
                "count('a', '(' + '')",
                "sweep('2G', '1G', 2)",
                "1 / 0",
                "'a' + 1",
                "[][0]"
            })
    void whatHasNoValueIsAnError(String source) {
        assertThatThrownBy(() -> Expression.compile(source).evaluate(NOTHING)).isInstanceOf(EvaluationException.class);
    }
}
