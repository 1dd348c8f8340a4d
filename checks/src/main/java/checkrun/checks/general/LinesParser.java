package checkrun.checks.general;

import checkrun.checks.parser.Parser;
import checkrun.checks.parser.Text;

/** A list of the lines that are not blank. */
public final class LinesParser implements Parser {
    @Override
    public Object parse(String text) {
        return Text.lines(text);
    }
}
