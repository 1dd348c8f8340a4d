package checkrun.engine;

import checkrun.record.Finding;
import java.util.Optional;

/** What a scheduler says of the hosts. */
public interface Tenancy {
    Tenancy NONE = new Tenancy() {};

    /** Why the host cannot be reached at all. */
    default Optional<Finding> obstacle(String host) {
        return Optional.empty();
    }

    /** Says whose job has the host, which then takes no load. */
    default Optional<String> tenant(String host) {
        return Optional.empty();
    }
}
