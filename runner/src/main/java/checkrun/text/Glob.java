package checkrun.text;

import com.google.re2j.Pattern;
import java.util.function.Predicate;

/** Patterns in which {@code *} is any text and {@code ?} any character. */
public final class Glob {
    private Glob() {}

    public static boolean matches(String pattern, String text) {
        return matcher(pattern).test(text);
    }

    public static Predicate<String> matcher(String pattern) {
        if (pattern.indexOf('*') < 0 && pattern.indexOf('?') < 0) {
            return pattern::equals;
        }
        String regex = Pattern.quote(pattern).replace("\\*", ".*").replace("\\?", ".");
        return Pattern.compile(regex, Pattern.DOTALL)::matches;
    }
}
