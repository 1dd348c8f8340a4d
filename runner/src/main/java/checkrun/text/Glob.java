package checkrun.text;

import com.google.re2j.Pattern;

/** Patterns in which {@code *} is any text and {@code ?} any character. */
public final class Glob {
    private Glob() {}

    public static boolean matches(String pattern, String text) {
        if (pattern.indexOf('*') < 0 && pattern.indexOf('?') < 0) {
            return pattern.equals(text);
        }
        String regex = Pattern.quote(pattern).replace("\\*", ".*").replace("\\?", ".");
        return Pattern.compile(regex, Pattern.DOTALL).matches(text);
    }
}
