package checkrun.profiling.recipe.breakdown;

/** Ratcliff and Obershelp's measure: twice the characters that match, over all characters. */
final class Similarity {
    private Similarity() {}

    static double of(String one, String other) {
        return one.isEmpty() && other.isEmpty() ? 1 : 2.0 * matching(one, other) / (one.length() + other.length());
    }

    /** The longest common stretch, and then the same on each side of it. */
    private static int matching(String one, String other) {
        int longest = 0;
        int endInOne = 0;
        int endInOther = 0;
        int[] previous = new int[other.length() + 1];
        for (int i = 1; i <= one.length(); i++) {
            int[] lengths = new int[other.length() + 1];
            for (int j = 1; j <= other.length(); j++) {
                lengths[j] = one.charAt(i - 1) == other.charAt(j - 1) ? previous[j - 1] + 1 : 0;
                if (lengths[j] > longest) {
                    longest = lengths[j];
                    endInOne = i;
                    endInOther = j;
                }
            }
            previous = lengths;
        }
        return longest == 0
                ? 0
                : longest
                        + matching(one.substring(0, endInOne - longest), other.substring(0, endInOther - longest))
                        + matching(one.substring(endInOne), other.substring(endInOther));
    }
}
