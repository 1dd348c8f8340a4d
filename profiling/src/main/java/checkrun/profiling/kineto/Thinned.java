package checkrun.profiling.kineto;

import java.util.Arrays;

/** Pairs of numbers in bounded space: once it is full, it keeps every second pair, then every fourth. */
final class Thinned {
    private static final int LIMIT = 1 << 20;

    interface Visitor {
        void visit(long first, long second);
    }

    private long[] numbers = new long[64];
    private int size;
    private long offered;
    private long stride = 1;

    void add(long first, long second) {
        if (offered++ % stride != 0) {
            return;
        }
        if (size == LIMIT) {
            for (int i = 0; i < size / 2; i++) {
                numbers[i] = numbers[i / 2 * 4 + i % 2];
            }
            size /= 2;
            stride *= 2;
        } else if (size == numbers.length) {
            numbers = Arrays.copyOf(numbers, size * 2);
        }
        numbers[size++] = first;
        numbers[size++] = second;
    }

    void forEach(Visitor visitor) {
        for (int i = 0; i < size; i += 2) {
            visitor.visit(numbers[i], numbers[i + 1]);
        }
    }
}
