package checkrun.author;

import java.util.List;
import java.util.Locale;

/**
 * The files of a new site.
 *
 * @param hosts as in a host list; none for this machine
 */
public record Scaffold(List<String> hosts, Vendor vendor, int cards, String iface) {
    public static final String HOSTS = "hosts.txt";
    public static final String PLAYBOOK = "site.yaml";
    public static final String SCHEMA = "playbook.schema.json";

    public enum Vendor {
        MUSA,
        NVIDIA,
        AMD,
        HYGON,
        ASCEND;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }

        public String playbook() {
            return this == MUSA ? "preflight.yaml" : "preflight-" + label() + ".yaml";
        }

        public String demo() {
            return playbook().replace("preflight", "demo");
        }
    }
}
