package checkrun.packaged;

import static org.assertj.core.api.Assertions.assertThat;

import checkrun.Needs;
import checkrun.cli.Ran;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LimitsIT {
    @Test
    void pastEachLimitASmallHeapSufficesToNameIt(@TempDir Path folder) {
        Ran ran = Started.run(folder, Needs.CHECKOUT.resolve("lab/limits").toString(), "--untimed")
                .exits(0);
        assertThat(ran.out().lines()).hasSizeGreaterThan(30).allMatch(line -> line.endsWith(" refused"));
    }
}
