package checkrun.profiling.trace.collect;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** This machine's py-spy, for machines that have none. */
public final class LocalSampler {
    private LocalSampler() {}

    /** The program first; none if there is none. conda-forge's build finds its own libraries in ../lib, so those go with it. */
    public static List<Path> files(Machine local) {
        String program = local.run("readlink -f \"$(command -v py-spy)\"").out().strip();
        if (program.isEmpty() || !Files.isRegularFile(Path.of(program))) {
            return List.of();
        }
        String prefix = Path.of(program).resolveSibling("../lib/").toString();
        return Stream.concat(
                        Stream.of(program),
                        Pattern.compile("=> (.*) \\(0x")
                                .matcher(local.run("ldd " + Machine.quoted(program))
                                        .out())
                                .results()
                                .map(found -> found.group(1))
                                .filter(library -> library.startsWith(prefix)))
                .map(Path::of)
                .toList();
    }
}
