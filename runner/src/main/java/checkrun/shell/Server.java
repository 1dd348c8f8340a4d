package checkrun.shell;

import checkrun.text.ShellWords;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;

/** A command that runs beside later ones. Its output goes to files, since the pipe carries theirs. */
public final class Server {
    // dd passes on each write at once, where head would hold it back; cat keeps the server from blocking at the limit.
    private static final String WRAPPER = """
            exec >/dev/null 2>&1
            log=%s
            keep() { dd bs=512 count=8192 of="$1"; cat; }
            { { sh -c -- %s 3>&-; echo $? >"$log.code"; } 2>&1 >&3 | keep "$log.err" >/dev/null; } 3>&1 | keep "$log.out"
            read -r code <"$log.code"
            exit "${code:-1}"
            """;

    private final Session session;
    private final String log;
    private final Map<String, String> files;
    private final Job job;

    Server(Session session, Request request, String token) {
        this.session = session;
        this.log = ShellWords.word(session.workdir() + "/." + token);
        String command = WRAPPER.formatted(log, ShellWords.quoted(request.command()));
        this.files = new LinkedHashMap<>(request.files());
        // Written first, so that a full folder shows as that, and not as a server with nothing to say.
        files.put("." + token + ".code", "1\n");
        this.job = session.start(new Request(command, request.env(), files, true, Duration.ZERO), token, false);
    }

    /** Waits until {@code ready} accepts its output so far. If it is not {@code RUNNING} then, it has been ended. */
    public Completion awaitReady(Predicate<Completion> ready, Duration timeout, Watch watch) {
        long start = System.nanoTime();
        while (true) {
            boolean ended = job.hasEnded();
            Completion output = session.run(
                    Request.of(
                            "cat %1$s.out 2>/dev/null && cat %1$s.err >&2 2>/dev/null".formatted(log),
                            Duration.ofSeconds(60)),
                    watch);
            if (output.ending() != Completion.Ending.EXITED) {
                return output.withSurvivors(stop().survivors());
            }
            if (ended) {
                Completion end = job.await(watch);
                if (end.ending() == Completion.Ending.UNPREPARED) {
                    // Only a command in the foreground can say why.
                    return session.run(new Request(":", Map.of(), files, true, Duration.ofSeconds(60)), watch)
                            .withEnding(Completion.Ending.UNPREPARED);
                }
                return new Completion(
                        end.ending(), end.code(), output.stdout(), output.stderr(), output.cut(), end.survivors());
            }
            // Until its logs exist it has not started.
            if (output.succeeded() && ready.test(output) && !job.hasEnded()) {
                return output.withEnding(Completion.Ending.RUNNING);
            }
            if (watch.cancelled() || System.nanoTime() - start >= timeout.toNanos()) {
                Completion.Ending why = watch.cancelled() ? Completion.Ending.CANCELLED : Completion.Ending.TIMED_OUT;
                return output.withEnding(why).withSurvivors(stop().survivors());
            }
            Waiting.pause(Duration.ofMillis(100), watch);
        }
    }

    /** It is {@code EXITED} only if it had ended before it was asked to. */
    public Completion stop() {
        boolean ended = job.hasEnded();
        Completion end = job.stop();
        return ended || end.ending() != Completion.Ending.EXITED ? end : end.withEnding(Completion.Ending.CANCELLED);
    }
}
