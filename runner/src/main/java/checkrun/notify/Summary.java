package checkrun.notify;

import java.util.List;
import java.util.Map;

/**
 * What is sent of a run.
 *
 * @param lines the most important first, since a service may take only the first
 * @param data for the plain webhook
 */
public record Summary(String title, List<String> lines, Map<String, Object> data) {}
