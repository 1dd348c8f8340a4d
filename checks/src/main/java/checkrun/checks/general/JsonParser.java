package checkrun.checks.general;

import checkrun.checks.parser.Parser;
import checkrun.checks.parser.UnreadableException;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One JSON value. Null members are left out, like every fact that is not stated. */
public final class JsonParser implements Parser {
    private static final class Lazy {
        static final ObjectMapper MAPPER = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    }

    @Override
    public Object parse(String text) throws UnreadableException {
        try {
            Object value = Lazy.MAPPER.readValue(text, Object.class);
            if (value == null) {
                throw new UnreadableException("it is null");
            }
            refuseNullItems(value);
            return value;
        } catch (JsonProcessingException e) {
            throw new UnreadableException("it is not JSON: " + e.getOriginalMessage());
        }
    }

    // Dropping a null from a list would hide the very item that has no answer.
    private static void refuseNullItems(@Nullable Object value) throws UnreadableException {
        if (value instanceof Map<?, ?> map) {
            for (Object member : map.values()) {
                refuseNullItems(member);
            }
        } else if (value instanceof List<?> list) {
            for (Object item : list) {
                if (item == null) {
                    throw new UnreadableException("a list holds null");
                }
                refuseNullItems(item);
            }
        }
    }
}
