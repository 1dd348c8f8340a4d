package checkrun.report.page;

import java.util.stream.DoubleStream;

/** A chart's vertical axis, from zero to a round number. Positions are fractions of its height. */
public record Scale(double step, int steps) {
    static Scale upTo(double highest) {
        double rough = Math.max(highest, 1e-3) / 4;
        double power = Math.pow(10, Math.floor(Math.log10(rough)));
        double step = DoubleStream.of(1, 2, 5, 10)
                .map(factor -> factor * power)
                .filter(size -> size >= rough)
                .findFirst()
                .orElse(rough);
        return new Scale(step, Math.max(1, (int) Math.ceil(highest / step)));
    }

    public double at(double value) {
        return Math.max(0, value) / (step * steps);
    }
}
