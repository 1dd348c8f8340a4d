package checkrun.profiling.activity;

import checkrun.profiling.capture.Rank;

/** A reader of one form of profile. */
public interface Source {
    /** Small enough to hold for a thousand ranks. */
    Activity read(Rank rank);

    /** Every event but communication, in no order. Only a few ranks are walked. */
    void walk(Rank rank, Events events);
}
