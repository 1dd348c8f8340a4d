package checkrun.playbook.load;

import checkrun.input.Fields;
import checkrun.input.Problems;

/** The ids of stages and checks, which stand in flags, reports and other people's scripts. */
final class Ids {
    private Ids() {}

    static String read(Fields fields, String what, String fallback, Problems problems) {
        String id = fields.text("id").orElse(fallback);
        if (id.isEmpty() && !fields.has("id")) {
            problems.error(fields.at(), what + " needs an 'id'");
        } else if (!id.isEmpty() && !id.matches("[\\p{L}\\d_][\\p{L}\\d_.-]*")) {
            problems.error(fields.at("id"), "an id is made of letters, digits, '_', '.' and '-', unlike '" + id + "'");
        }
        return id;
    }
}
