package checkrun.shell;

import static java.util.Objects.requireNonNull;

import checkrun.transport.Transport;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Sorts what the target prints: messages to whoever waits for them, and output to the job that is running. */
final class Inbox implements Transport.Receiver {
    private static final Pattern OF_A_JOB =
            Pattern.compile("(begin|late) \\d+|end \\d+ (exited|stopped|unprepared) \\d{1,3}( \\d{1,9})*+");

    final CompletableFuture<Boolean> closed = new CompletableFuture<>();

    private final Map<String, CompletableFuture<String>> messages = new ConcurrentHashMap<>();
    private final Map<String, Job> jobs = new ConcurrentHashMap<>();
    private final Capture chatter = new Capture();
    private final Demultiplexer out;
    private final Demultiplexer err;

    Inbox(String mark) {
        out = stream(mark, job -> job.stdout);
        err = stream(mark, job -> job.stderr);
    }

    /** Completes with the message's text, or is cancelled if the pipe closes first. */
    CompletableFuture<String> expect(String kind) {
        CompletableFuture<String> message = messages.computeIfAbsent(kind, key -> new CompletableFuture<>());
        if (closed.isDone()) {
            message.cancel(false);
        }
        return message;
    }

    void register(Job job) {
        jobs.put(job.id, job);
        job.whenEnded(() -> jobs.remove(job.id));
        if (closed.isDone()) {
            job.lose();
        }
    }

    /** What was printed outside any command: a login banner, or why the shell did not start. */
    String chatter() {
        return chatter.text();
    }

    private Demultiplexer stream(String mark, Function<Job, Capture> capture) {
        AtomicReference<Capture> current = new AtomicReference<>(chatter);
        return new Demultiplexer(mark, text -> requireNonNull(current.get()).append(text), message -> {
            List<String> words = List.of(message.split(" ", -1));
            String kind = words.get(0);
            if (!OF_A_JOB.matcher(message).matches()) {
                // A command can print the mark, from a log of the session, say. Once commands run, only answers count.
                boolean awaited = messages.containsKey(kind) || !expect("hello").isDone();
                return awaited
                        && expect(kind)
                                .complete(message.substring(kind.length()).stripLeading());
            }
            Job job = jobs.get(words.get(1));
            if (job == null) {
                return true;
            }
            if (kind.equals("late")) {
                job.markLate();
            } else {
                if (job.foreground) {
                    current.set(kind.equals("begin") ? capture.apply(job) : chatter);
                }
                if (kind.equals("begin")) {
                    job.markBegun();
                } else {
                    job.streamEnded(words.subList(2, words.size()));
                }
            }
            return true;
        });
    }

    @Override
    public void stdout(byte[] bytes, int offset, int length) {
        out.accept(bytes, offset, length);
    }

    @Override
    public void stderr(byte[] bytes, int offset, int length) {
        err.accept(bytes, offset, length);
    }

    @Override
    public void closed() {
        closed.complete(true);
        jobs.values().forEach(Job::lose);
        messages.values().forEach(message -> message.cancel(false));
    }
}
