package checkrun.profiling.measure;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.stream.DoubleStream;

/** Rounding, units and medians. */
public final class Numbers {
    private Numbers() {}

    public static double rounded(double value, int places) {
        return Double.isFinite(value)
                ? new BigDecimal(value).setScale(places, RoundingMode.HALF_EVEN).doubleValue()
                : value;
    }

    /** To four places, and 0 over nothing. */
    public static double ratio(double part, double whole) {
        return whole == 0 ? 0 : rounded(part / whole, 4);
    }

    public static double micros(long nanos) {
        return (double) nanos / 1000;
    }

    /** Every digit, which a double would not keep. */
    public static String exactMicros(long nanos) {
        return BigDecimal.valueOf(nanos, 3).stripTrailingZeros().toPlainString();
    }

    public static long nanosOfMicros(String decimal) {
        return nanosOfMicros(decimal.toCharArray(), 0, decimal.length());
    }

    /** Without passing through a double. */
    public static long nanosOfMicros(char[] text, int offset, int length) {
        long digits = 0;
        int places = -1;
        for (int i = offset; i < offset + length; i++) {
            char c = text[i];
            if (c == '.' && places < 0) {
                places = 0;
            } else if (c < '0' || c > '9') {
                double value = Double.parseDouble(new String(text, offset, length));
                if (!(Math.abs(value) < 9e15)) {
                    throw new NumberFormatException();
                }
                return Math.round(value * 1000);
            } else if (places < 3) {
                digits = Math.addExact(Math.multiplyExact(digits, 10), c - '0');
                places += places < 0 ? 0 : 1;
            }
        }
        if (length == 0) {
            throw new NumberFormatException();
        }
        return Math.multiplyExact(digits, places <= 0 ? 1000 : places == 1 ? 100 : places == 2 ? 10 : 1);
    }

    /** As Python prints it, but never with an exponent. */
    public static String plain(double value) {
        String text = Double.toString(value);
        if (!text.contains("E")) {
            return text;
        }
        text = new BigDecimal(text).stripTrailingZeros().toPlainString();
        return text.contains(".") ? text : text + ".0";
    }

    /** Of an even count, the lower of the middle two. NaN of none. */
    public static double lowerMedian(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return sorted.length == 0 ? Double.NaN : sorted[(sorted.length - 1) / 2];
    }

    public static double upperMedian(DoubleStream values) {
        return -lowerMedian(values.map(value -> -value));
    }
}
