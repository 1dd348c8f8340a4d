package checkrun;

import checkrun.input.Resources;
import checkrun.record.Json;
import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.util.List;

/** The published schemas, applied by a validator that is not ours. */
public final class Schemas {
    private Schemas() {}

    public static List<String> violations(String schema, Object data) {
        return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
                .getSchema(Resources.text("schemas/" + schema + ".schema.json"), InputFormat.JSON)
                .validate(Json.compact(data), InputFormat.JSON)
                .stream()
                .map(Object::toString)
                .toList();
    }
}
