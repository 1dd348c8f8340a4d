package checkrun.packaged;

import static org.assertj.core.api.Assertions.assertThat;

import checkrun.cli.Cli;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** The real ip and ping, between two network namespaces. */
class FullMtuIT {
    @Test
    void aSwitchPortWithASmallMtuIsFound() throws IOException {
        try (Lab lab = Lab.ofSshd(2)) {
            String playbook = new Cli(lab.folder).file("mtu.yaml", """
                    name: MTU
                    stages:
                      - id: node
                        checks: [{use: net/interface}]
                      - id: pair
                        scope: pairs
                        checks: [{use: net/ping-mtu, side: both}]
                    """);
            String hosts = lab.hosts("iface=bond0", 1, 2);
            lab.play(playbook, hosts).exits(0);
            lab.onController("ip link set train2 mtu 1280");
            assertThat(lab.play(playbook, hosts).exits(1).findings("node1")).contains("those of 1500 bytes do not");
        }
    }
}
