package checkrun.profiling.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NumbersTest {
    @ParameterizedTest
    @CsvSource({
        "1736412474730135.223, 1736412474730135223",
        "1682725898240982, 1682725898240982000",
        "0.5, 500",
        "86470.9076875, 86470907",
        "1.5e3, 1500000",
        "-2.25, -2250"
    })
    void microsecondsKeepEveryNanosecond(String text, long nanos) {
        assertThat(Numbers.nanosOfMicros(text)).isEqualTo(nanos);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "N/A", "NaN", "1e99"})
    void otherTextIsNoTime(String text) {
        assertThatThrownBy(() -> Numbers.nanosOfMicros(text)).isInstanceOf(NumberFormatException.class);
    }
}
