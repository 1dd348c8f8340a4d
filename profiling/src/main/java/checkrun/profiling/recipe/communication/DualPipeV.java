package checkrun.profiling.recipe.communication;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The order of passes in the DualPipeV schedule. Each stage holds two halves of the model, whose micro-batches are numbered on. */
final class DualPipeV {
    record Label(String name, int phase) {}

    private final List<Label> labels = new ArrayList<>();
    private final int stage;
    private int nearForward;
    private int nearBackward;
    private int farForward;
    private int farBackward;

    private DualPipeV(int stage, int microBatches) {
        this.stage = stage;
        farForward = microBatches;
        farBackward = microBatches;
    }

    static List<Label> labels(int stages, int microBatches, int stage) {
        DualPipeV schedule = new DualPipeV(stage, microBatches);
        int after = stages - 1 - stage;
        schedule.warmUp(after);
        schedule.steady(microBatches - 2 * stages + stage + 1, after);
        schedule.coolDown(microBatches);
        return schedule.labels;
    }

    private void warmUp(int after) {
        for (int i = 0; i < 2 * after; i++) {
            add(0, String.valueOf(nearForward++));
        }
        for (int i = 0; i <= stage; i++) {
            add(1, String.valueOf(nearForward++), String.valueOf(farForward++));
        }
        for (int i = 0; i < after; i++) {
            logits(2);
            add(2, farBackward + "b", farBackward++ + "w", String.valueOf(farForward++));
        }
    }

    private void steady(int repeats, int after) {
        for (int i = 0; i < repeats; i++) {
            logits(3);
            if (i == 0 && after == 0) {
                add(3, nearForward++ + "F", farBackward++ + "B");
            } else {
                add(3, nearForward++ + "F+" + farBackward++ + "B");
            }
            add(3, farForward++ + "F+" + nearBackward++ + "B");
        }
        for (int i = 0; i < after; i++) {
            logits(4);
            add(4, farBackward++ + "B", farForward++ + "F+" + nearBackward++ + "B");
        }
    }

    private void coolDown(int microBatches) {
        for (int turn = 0; nearBackward < microBatches || farBackward < 2 * microBatches; turn++) {
            int phase = turn <= stage ? 5 : 6;
            if (turn % 2 == 0 && farBackward < 2 * microBatches) {
                if (phase == 5) {
                    logits(phase);
                }
                add(phase, farBackward++ + "B");
            } else if (turn % 2 == 1 && nearBackward < microBatches) {
                add(phase, nearBackward++ + "B");
            }
        }
    }

    private void logits(int phase) {
        if (stage == 0) {
            add(phase, "logits");
        }
    }

    private void add(int phase, String... names) {
        Arrays.stream(names).forEach(name -> labels.add(new Label(name, phase)));
    }
}
