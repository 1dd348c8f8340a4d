package checkrun.profiling.ascend;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamesTest {
    @ParameterizedTest
    @CsvSource({"group_name_0, 5862276093215481612", "group_name_19, 3985310405473756128"})
    void aGroupsHashIsTheProfilers(String id, String hash) {
        assertThat(Names.hash(id)).isEqualTo(hash);
    }

    @Test
    void aHashIsUnsigned() {
        assertThat(IntStream.range(0, 50).mapToObj(i -> Names.hash("10.0.0." + i + "%eth0_60000_0_17")))
                .allMatch(hash -> hash.matches("\\d+"))
                .anyMatch(hash -> new BigDecimal(hash).compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) > 0);
    }
}
