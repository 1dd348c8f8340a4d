package checkrun.record;

/** The last thing written. A record without it is that of a run that was killed. */
public record RunEnd(String finished, boolean complete) {}
