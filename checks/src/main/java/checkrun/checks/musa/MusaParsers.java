package checkrun.checks.musa;

import checkrun.checks.parser.Parser;
import java.util.Map;

/** The parsers of Moore Threads' tools, by name. */
public final class MusaParsers {
    public static final Map<String, Parser> ALL = Map.ofEntries(
            Map.entry("mthreads-gmi/query", GmiError.or(Parser.of(GmiQuery.class, GmiQuery::parse))),
            Map.entry("mthreads-gmi/list", GmiError.or(Parser.of(GmiList.class, GmiList::parse))),
            Map.entry("mthreads-gmi/table", GmiError.or(Parser.of(GmiTable.class, GmiTable::parse))),
            Map.entry("mthreads-gmi/mtlink", GmiError.or(Parser.of(MtlinkStatus.class, MtlinkStatus::parse))),
            Map.entry("mthreads-gmi/mtlink-errors", GmiError.or(Parser.of(MtlinkErrors.class, MtlinkErrors::parse))),
            Map.entry("mthreads-gmi/topo", GmiError.or(Parser.of(GmiTopology.class, GmiTopology::parse))),
            Map.entry("mthreads-gmi/pm", GmiError.or(Parser.of(GmiProcessMonitor.class, GmiProcessMonitor::parse))),
            Map.entry("musaInfo", Parser.of(MusaInfo.class, MusaInfo::parse)),
            Map.entry("musa_runtime_version", Parser.of(MusaVersions.class, MusaVersions::parse)),
            Map.entry("muMemcpyTest", Parser.of(MemcpyTest.class, MemcpyTest::parse)));

    private MusaParsers() {}
}
