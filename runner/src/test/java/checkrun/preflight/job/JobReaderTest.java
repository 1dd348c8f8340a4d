package checkrun.preflight.job;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import checkrun.input.Problems;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobReaderTest {
    private static Job read(String env, String command, Problems problems) {
        Map<String, String> variables = env == null
                ? Map.of()
                : Stream.of(env.split(" "))
                        .map(entry -> entry.split("=", 2))
                        .collect(toMap(entry -> entry[0], entry -> entry[1]));
        return JobReader.read(List.of(command.split(" ")), variables, problems);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        | torchrun --nproc_per_node=8 train.py | alone, 8 cards, train.py
        | torchrun --nnodes 2 --node-rank=1 --master_addr a --master-port 1234 --nproc 4 t.py | 2 rank 1 at a:1234, 4 cards, t.py
        | torchrun t.py --nnodes 2 --nproc_per_node 8 | alone, 0 cards, t.py
        | python -u -m torch.distributed.run --nnodes=2 --nproc-per-node gpu -m pkg.train | 2 rank 0 at 127.0.0.1:29500, 0 cards,
        | /opt/bin/torchrun --nnodes=2:4 --rdzv_backend=c10d --rdzv_endpoint=a t.py | 2:4 rank null at a:29400, 0 cards, t.py
        | torchrun --nnodes=2 --node_rank=1 --master_addr=b --rdzv_endpoint=[fd00::1]:77 t.py | 2 rank 1 at fd00::1:77, 0 cards, t.py
        PET_NNODES=4 | torchrun --standalone t.py | alone, 0 cards, t.py
        PET_NNODES=4 PET_NODE_RANK=3 PET_MASTER_ADDR=p NNODES=9 MASTER_ADDR=m WORLD_SIZE=32 | torchrun --nnodes=5 t.py | 5 rank 3 at p:29500, 0 cards, t.py
        PET_NPROC_PER_NODE=8 | bash run.sh | alone, 8 cards,
        SLURM_JOB_NUM_NODES=5 SLURM_NODEID=2 SLURM_JOB_NODELIST=gpu[007-010,012] NODE_RANK=4 | python t.py | 5 rank 2 at gpu007:29500, 0 cards, t.py
        SLURM_STEP_NUM_TASKS=16 SLURM_PROCID=9 SLURM_NODEID=1 SLURM_STEP_NODELIST=a,b | python t.py | 16 rank 9 at a:29500, 0 cards, t.py
        SLURM_JOB_NUM_NODES=5 SLURM_NODEID=0 | srun torchrun t.py | alone, 0 cards,
        NNODES=2 NODE_RANK=1 MASTER_ADDR=m MASTER_PORT=23456 | python t.py | 2 rank 1 at m:23456, 0 cards, t.py
        | torchrun --nnodes=2 --rdzv-backend=etcd --rdzv-endpoint=e:2379 t.py | alone, 0 cards, t.py
        | torchrun --later-flag x --later-switch --nproc_per_node 2 t.py | alone, 2 cards, t.py
        """)
    void eachSettingComesFromItsStrongestSource(String env, String command, String expected) {
        Problems problems = new Problems();
        Job job = read(env, command, problems);
        String place =
                job.meets() ? job.size() + " rank " + job.rank() + " at " + job.master() + ":" + job.port() : "alone";
        assertThat((place + ", " + job.cards() + " cards, " + job.script()).strip())
                .isEqualTo(expected);
        assertThat(problems.errorCount()).isZero();
        assertThat(job.meetingPort()).isNotEqualTo(job.port()).isBetween(1024, 65_535);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        | torchrun --nnodes=two t.py | --nnodes: expected a number
        | torchrun --nnodes=4:2 t.py | from 4 to
        NNODES=2 NODE_RANK=2 | python t.py | NODE_RANK: expected a number from 0 to 1
        NNODES=2 MASTER_PORT=70000 | python t.py | MASTER_PORT
        | torchrun --nnodes=2 --rdzv-endpoint=a:b:c t.py | HOST[:PORT]
        """)
    void aBadSettingIsNamed(String env, String command, String error) {
        Problems problems = new Problems();
        read(env, command, problems);
        assertThatThrownBy(problems::throwIfAny).hasMessageContaining(error);
    }

    @Test
    void whatTheLineItselfSetsOrHidesIsSeen() {
        assertThat(read("NNODES=4 NODE_RANK=3", "env -u NODE_RANK NNODES=2 A=b torchrun t.py", new Problems()))
                .extracting(Job::max, Job::rank)
                .containsExactly(2, 0);
        assertThat(EnvPrefix.of(List.of(
                                "/usr/bin/env", "CUDA_VISIBLE_DEVICES=0,1", "--unset=B", "-uC", "python", "D=1"))
                        .shell())
                .containsExactly("env", "-u", "B", "-u", "C", "CUDA_VISIBLE_DEVICES=0,1", "/bin/sh");
        assertThat(JobReader.read(List.of("bash", "-c", "torchrun --nnodes=2 t.py"), Map.of(), new Problems())
                        .solitude())
                .contains("inside a shell line");
    }
}
