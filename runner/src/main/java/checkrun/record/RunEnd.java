package checkrun.record;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The last thing written. A record without it is that of a run that was killed.
 *
 * @param results how many there are, so that a copy which lost some cannot pass
 */
public record RunEnd(
        String finished, boolean complete, @Nullable Integer results) {
    public RunEnd {
        finished = Instant.parse(finished).toString();
    }
}
