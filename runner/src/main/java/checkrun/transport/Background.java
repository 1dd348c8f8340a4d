package checkrun.transport;

/** Threads for calls that can block without limit, and so must not keep the program alive. */
public final class Background {
    private Background() {}

    public static void start(Runnable work) {
        Thread thread = new Thread(work, "checkrun-io");
        thread.setDaemon(true);
        thread.start();
    }
}
