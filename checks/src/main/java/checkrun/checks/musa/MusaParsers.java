package checkrun.checks.musa;

import checkrun.checks.parser.Parser;
import java.util.Map;

/** The parsers of Moore Threads' tools, by name. */
public final class MusaParsers {
    public static final Map<String, Parser> ALL = Map.ofEntries(
            Map.entry("mthreads-gmi/query", GmiError.or(GmiQuery::parse)),
            Map.entry("mthreads-gmi/list", GmiError.or(GmiList::parse)),
            Map.entry("mthreads-gmi/table", GmiError.or(GmiTable::parse)),
            Map.entry("mthreads-gmi/mtlink", GmiError.or(MtlinkStatus::parse)),
            Map.entry("mthreads-gmi/mtlink-errors", GmiError.or(MtlinkErrors::parse)),
            Map.entry("mthreads-gmi/topo", GmiError.or(GmiTopology::parse)),
            Map.entry("mthreads-gmi/pm", GmiError.or(GmiProcessMonitor::parse)),
            Map.entry("musaInfo", MusaInfo::parse),
            Map.entry("musa_runtime_version", MusaVersions::parse),
            Map.entry("muMemcpyTest", MemcpyTest::parse));

    private MusaParsers() {}
}
