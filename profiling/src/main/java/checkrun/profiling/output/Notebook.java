package checkrun.profiling.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import checkrun.profiling.file.JsonFile;
import checkrun.profiling.file.Resource;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** A Jupyter notebook with a cell for each table, and the helper script that the cells call. */
final class Notebook {
    private static final String HELPER = "cluster_display.py";

    private Notebook() {}

    static void write(Drafts drafts, Path folder, Collection<String> files) {
        List<Object> cells = new ArrayList<>();
        cells.add(cell(0, "from cluster_display import show"));
        // A JSON string is a Python string too.
        files.forEach(file -> cells.add(cell(cells.size(), "show(" + JsonFile.text(file) + ")")));
        String notebook = JsonFile.text(JsonFile.object(
                "nbformat",
                4,
                "nbformat_minor",
                5,
                "metadata",
                JsonFile.object("kernelspec", JsonFile.object("name", "python3", "display_name", "Python 3")),
                "cells",
                cells));
        drafts.append(folder.resolve("stats.ipynb"), out -> out.write(notebook.getBytes(UTF_8)));
        drafts.append(
                folder.resolve(HELPER),
                out -> out.write(Resource.text(Notebook.class, HELPER).getBytes(UTF_8)));
    }

    private static Object cell(int id, String code) {
        return JsonFile.object(
                "id",
                "cell-" + id,
                "cell_type",
                "code",
                "metadata",
                Map.of(),
                "execution_count",
                null,
                "outputs",
                List.of(),
                "source",
                code);
    }
}
