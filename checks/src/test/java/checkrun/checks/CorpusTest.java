package checkrun.checks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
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
