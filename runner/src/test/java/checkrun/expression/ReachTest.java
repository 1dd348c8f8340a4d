package checkrun.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.AbstractList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReachTest {
    private static Scope holding(Object other) {
        return Scope.of(name -> null)
                .with(Map.of("host", Map.of("facts", Map.of("gpu", Map.of("a", 1L, "b", 2L), "other", other))));
    }

    @Test
    void aFactThatNoPathLeadsToIsNeverWalked() {
        List<Object> untouchable = new AbstractList<>() {
            @Override
            public Object get(int index) {
                throw new AssertionError("walked");
            }

            @Override
            public int size() {
                return 1;
            }
        };
        assertThat(Expression.compile("host.?facts.?gpu.?a.orValue(0) + host.facts.?none.orValue(5)")
                        .evaluate(holding(untouchable)))
                .isEqualTo(6L);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "host.facts.gpu.a == 1 && size(host.facts.gpu) == 2",
                "host.?facts.?gpu.?a.value() == 1 && 'other' in host.facts",
                "host.facts.gpu.a == 1 && host.facts['oth' + 'er'] == 'x'",
                "host.facts.gpu.a == 1 && host.facts[?'other'].hasValue()",
                "host.facts.gpu.a == 1 && host.facts.exists(key, key == 'other')",
                "host.facts.gpu.a == 1 && [host][0].facts.other == 'x'",
                "host.facts.gpu.a == 1 && (true ? host.facts : {}).other == 'x'",
                "host.facts.gpu.a == 1 && {'k': host.facts.gpu}.k.b == 2",
                "host.facts.gpu.a == 1 && host.?facts.orValue({}).other == 'x'",
                "has(host.facts.gpu.b) && !has(host.facts.gpu.c) && has(host.facts.other)",
                "[{'facts': 3}].all(host, host.facts == 3) && host.facts.gpu.b == 2"
            })
    void whatIsReadInAnyOtherWayStaysWhole(String truth) {
        assertThat(Expression.compile(truth).holds(holding("x"))).isTrue();
    }

    @Test
    void aMissingFactIsStillAnError() {
        assertThatThrownBy(() -> Expression.compile("host.facts.gpu.c == 1").holds(holding("x")))
                .hasMessageStartingWith("no value for 'c'");
    }
}
