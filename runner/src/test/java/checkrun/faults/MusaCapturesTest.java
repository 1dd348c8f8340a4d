package checkrun.faults;

import static org.assertj.core.api.Assertions.assertThat;

import checkrun.cli.Ran;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What an operator would say of real output from Moore Threads cards. */
class MusaCapturesTest {
    @TempDir
    Path folder;

    private static Map<String, String> query(String capture) {
        return Map.of("mthreads-gmi", Captured.cat("mthreads-gmi/" + capture));
    }

    @Test
    void healthyCardsPassAndCountersThatAreNotStatedDoNot() {
        Ran ran = new Captured(folder)
                .host("text", "musa", query("query-s5000x1-transcribed.txt"))
                .host("json", "musa", query("query-json-s5000x1.txt"))
                .host("s90", "musa", query("query-s90-gen4-unindented-excerpt.txt"))
                .play("gpu-health", "musa-temperature,musa-power,musa-ecc,musa-mtlink");
        assertThat(ran.findings(null)).isEmpty();
        assertThat(ran.statuses(null, "musa-temperature")).containsExactly("passed", "passed", "passed");
        assertThat(ran.statuses(null, "musa-ecc")).containsOnly("skipped");
        assertThat(ran.statuses("json", "musa-power")).containsExactly("passed");
        assertThat(ran.results("s90", "musa-query")
                        .get(0)
                        .at("/facts/cards/0/clock_mhz")
                        .asInt())
                .isEqualTo(1600);
    }

    @Test
    void aFirmwarePanicFailsAndAHarmlessXidLineDoesNot() {
        Ran ran = new Captured(folder)
                .host("panic", "musa", Map.of("dmesg", Captured.cat("dmesg/s4000-firmware-panic-excerpt.txt")))
                .host("harmless", "musa", Map.of("dmesg", Captured.cat("dmesg/s30-harmless-xid-record-excerpt.txt")))
                .play("gpu-health", "musa-kernel-log");
        assertThat(ran.statuses("panic", "musa-kernel-log")).containsExactly("failed");
        assertThat(ran.statuses("harmless", "musa-kernel-log")).containsExactly("passed");
    }
}
