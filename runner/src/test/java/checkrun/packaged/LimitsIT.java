package checkrun.packaged;

import checkrun.Needs;
import java.nio.file.Path;
import checkrun.cli.Ran;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.Test;
import static org.assertj.core.api.Assertions.assertThat;
class LimitsIT {
    @Test
    void pastEachLimitASmallHeapSufficesToNameIt(@TempDir Path folder) {
        Ran ran = Started.run(folder, Needs.CHECKOUT.resolve("lab/limits").toString(), "--untimed").exits(0);
        assertThat(ran.out().lines()).hasSizeGreaterThan(30).allMatch(line -> line.endsWith(" refused"));
    }
}
