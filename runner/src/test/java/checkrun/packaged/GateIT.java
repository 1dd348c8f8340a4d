package checkrun.packaged;

import static org.assertj.core.api.Assertions.assertThat;

import checkrun.Needs;
import checkrun.cli.Ran;
import java.io.IOException;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** checkrun preflight through the launcher, on simulated cards. */
class GateIT {
    @TempDir
    Path folder;

    private Started start(String faults, String env, String flags, String command) {
        String node = folder.resolve("node-" + UUID.randomUUID()).toString();
        Stream<String> words = Stream.of(
                        Stream.of(Needs.CHECKOUT.resolve("lab/on-node").toString(), node, faults, "env"), words(env),
                        Stream.of(
                                        Started.LAUNCHER,
                                        "preflight",
                                        "-e",
                                        "sysroot=" + node + "/sysroot",
                                        "-e",
                                        "lock_dir=" + node),
                                words(flags),
                        Stream.of("--"), words(command))
                .flatMap(part -> part);
        return Started.in(folder, words.toList());
    }

    private static Stream<String> words(String text) {
        return text == null ? Stream.of() : Stream.of(text.split(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        healthy     | | | 0 | PASSED on 1 node.
        nvidia      | CHECKRUN_PREFLIGHT_HEALTH=on CHECKRUN_PREFLIGHT_COLLECT=on | | 0 | PASSED on 1 node
        amd         | | | 0 | PASSED on 1 node.
        hygon       | | | 0 | PASSED on 1 node.
        ascend      | | | 0 | PASSED on 1 node.
        no-accelerator | | | 78 | no accelerator was found
        no-accelerator | | --skip-occupancy | 0 | PASSED on 1 node.
        busy        | | | 78 | GPU 1
        nvidia,busy | CUDA_VISIBLE_DEVICES=1,2 | | 78 | GPU 1 is in use
        nvidia,busy | CUDA_VISIBLE_DEVICES=2,3 | | 0 | PASSED on 1 node.
        busy        | MUSA_VISIBLE_DEVICES=4 | | 0 | PASSED on 1 node.
        amd,busy    | HIP_VISIBLE_DEVICES=0 ROCR_VISIBLE_DEVICES=5,6 | | 0 | PASSED on 1 node.
        ascend,ascend-busy | ASCEND_RT_VISIBLE_DEVICES=5 | | 0 | PASSED on 1 node.
        nvidia      | CUDA_VISIBLE_DEVICES=0,1,9,2 PET_NPROC_PER_NODE=3 | | 78 | the job needs 3 cards, but this node gives it 2 of 8
        nvidia      | CUDA_VISIBLE_DEVICES= | | 78 | gives it 0
        gpu-missing | PET_NPROC_PER_NODE=8 | | 78 | gives it 7
        busy        | HYPER_TRACE_PREFLIGHT_OCCUPANCY=off | | 0 | PASSED
        busy        | CHECKRUN_PREFLIGHT_MODE=warn | | 0 | launching all the same
        busy        | CHECKRUN_PREFLIGHT_MODE=warn | --batch_detect | 1 | NOT READY
        link-down   | CHECKRUN_PREFLIGHT_HEALTH=on | | 78 | GPU 3 has links down
        link-down   | CHECKRUN_PREFLIGHT_HEALTH=on MUSA_VISIBLE_DEVICES=7 | | 0 | PASSED
        link-down   | CHECKRUN_PREFLIGHT_HEALTH=on NCCL_DEBUG=x | --skip-health --skip-environment | 0 | PASSED
        healthy     | JAVA_TOOL_OPTIONS=-XX:+UseG1GC | -ve gpus_per_node=8 | 0 | PASSED
        bond-down   | MCCL_SOCKET_IFNAME=bond0 | | 78 | names only interfaces that are down
        healthy     | NCCL_DEBUG=x | | 78 | NCCL_DEBUG=x is not valid
        healthy     | CHECKRUN_PREFLIGHT_HEALTH=maybe | | 2 | expected on or off
        healthy     | | --playbook preflight.yaml | 0 | PASSED
        healthy     | MUSA_VISIBLE_DEVICES=0,1 | --playbook preflight.yaml | 78 | it may reach cards that are not this job's
        """)
    void oneNode(String faults, String env, String flags, int code, String said) {
        Ran ran = start(faults, env, flags, "echo ran").finish().exits(code);
        assertThat(ran.err()).contains(said);
        assertThat(ran.out()).isEqualTo(code == 0 ? "ran\n" : "");
    }

    @Test
    void aPodNamesItsNodeInTheTerminationLogAndKeepsSecretsOutOfTheRecord() {
        start(
                        "busy",
                        "NODE_NAME=rack7-3 CHECKRUN_TERMINATION_LOG=log CHECKRUN_PREFLIGHT_TOKEN=hush1 HF_HOME=hush2 HA_TOKEN=hush3",
                        null,
                        "true")
                .finish()
                .exits(78);
        assertThat(folder.resolve("log"))
                .content()
                .startsWith("checkrun: REFUSED")
                .contains("on node rack7-3");
        Started.run(folder, "grep", "-r", "HF_HOME", "checkrun").exits(0);
        Started.run(folder, "grep", "-r", "hush", "checkrun").exits(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        nvidia | A=1 | 0 | PASSED on 2 nodes.
        nvidia,busy | A=1 | 78 | FAILED rank 1 (
        nvidia,mtu-differs | A=1 | 78 | MTU is 9000 here, but 4200 on rank 0
        nvidia | NCCL_ALGO= | 0 | PASSED on 2 nodes.
        nvidia | CHECKRUN_PREFLIGHT_CONSISTENCY=off | 0 | it brought no facts
        nvidia,kernel-differs | NCCL_ALGO=Ring | 78 | NCCL_ALGO is Ring here
        """)
    void twoNodesGiveOneAnswer(String faults, String env, int code, String said) throws IOException {
        int port;
        try (ServerSocket free = new ServerSocket(0)) {
            port = free.getLocalPort();
        }
        String job = " NNODES=2 MASTER_ADDR=localhost MASTER_PORT=1 CHECKRUN_PREFLIGHT_PORT=" + port;
        Started second = start(faults, env + " NODE_RANK=1" + job, null, "echo ran");
        List<Ran> both = List.of(
                start("nvidia", "NODE_RANK=0" + job, null, "echo ran").finish().exits(code),
                second.finish().exits(code));
        assertThat(both.stream()
                        .map(ran -> ran.out() + ran.err().replaceAll("Record of .*\n", ""))
                        .distinct())
                .singleElement()
                .asString()
                .contains(said);
    }
}
