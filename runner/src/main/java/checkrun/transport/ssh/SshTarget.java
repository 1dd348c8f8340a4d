package checkrun.transport.ssh;

import java.nio.file.Path;
import java.util.List;

/** Where and as whom to log in. */
public record SshTarget(String address, int port, String user, List<Path> keys) {
    /** As known_hosts spells it. */
    String hostKeyName() {
        return port == 22 ? address : "[" + address + "]:" + port;
    }

    @Override
    public String toString() {
        return user + "@" + address + " port " + port;
    }
}
