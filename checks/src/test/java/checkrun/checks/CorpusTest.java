package checkrun.checks;

import java.io.IOException;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The captures of the Moore Threads checklist's tools. */
class CorpusTest {
    private static final Set<String> TOOLS = Set.of(
            "bonding",
            "ibdev2netdev",
            "lspci",
            "mccl",
            "mpirun",
            "mthreads-gmi",
            "muMemcpyTest",
            "musaInfo",
            "musa_runtime_version",
            "musa_version_query",
            "nccl-tests",
            "rccl-tests",
            "show_gids");

    @TestFactory
    Stream<DynamicTest> everyCaptureGivesItsFacts() throws IOException {
        return Corpus.tests(TOOLS, IndexTerms::of);
    }
}
