package checkrun.preflight.meeting;

import static java.util.Objects.requireNonNullElse;

import checkrun.preflight.job.Job;
import checkrun.transport.Background;
import java.io.IOException;
import java.net.ProtocolException;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The member at the job's master address. It seats the others, decides once, and tells them all. */
final class Chair {
    /** How long an elastic job that has its least number of nodes waits for one more. */
    private static final Duration LAST_CALL = Duration.ofSeconds(10);

    private static final Duration BETWEEN_ANSWERS = Duration.ofSeconds(2);
    private static final int MAX_STRANGERS = 512;

    private static final class Seat {
        final Report report;
        /** The latest roll call that it was asked after, and answered. */
        int answered;

        Seat(Report report) {
            this.report = report;
        }
    }

    private final Job job;
    private final Report own;
    private final String token;
    private final Consumer<String> progress;
    private final List<Seat> seats = new ArrayList<>();
    private final Set<String> turnedAway = new TreeSet<>();
    private long deadline;
    private long lastArrival = System.nanoTime();
    private int roll;
    private @Nullable Decision decision;

    /** @param deadline by {@link System#nanoTime} */
    Chair(Job job, Report own, String token, long deadline, Consumer<String> progress) {
        this.job = job;
        this.own = own;
        this.token = token;
        this.deadline = deadline;
        this.progress = progress;
    }

    /** Empty if too few come because the job is {@code running} already. */
    synchronized Optional<Decision> hold(ServerSocket door, BooleanSupplier running) throws InterruptedException {
        Background.start(() -> admit(door));
        do {
            while (!isDue()) {
                wait(job.rank() == null ? 500 : 100);
                if (seats.size() + 1 < job.min() && running.getAsBoolean()) {
                    return Optional.empty();
                }
            }
            // One that died since it reported must not be counted, nor be taken for its successor's double.
            roll++;
            notifyAll();
            while (seats.stream().anyMatch(seat -> seat.answered < roll)) {
                wait(100);
            }
        } while (!isDue());
        List<Report> reports = Stream.concat(Stream.of(own), seats.stream().map(seat -> seat.report))
                .sorted(Comparator.comparing((Report report) -> requireNonNullElse(report.rank(), 0))
                        .thenComparing(Report::node))
                .toList();
        Decision made = Decision.of(reports, Attendance.remarks(job, reports, turnedAway));
        decision = made;
        notifyAll();
        long told = System.nanoTime() + Wire.SILENCE.toNanos();
        while (!seats.isEmpty() && System.nanoTime() < told) {
            wait(100);
        }
        return Optional.of(made);
    }

    private boolean isDue() {
        long now = System.nanoTime();
        int present = seats.size() + 1;
        return now >= deadline
                || present >= job.max()
                || (present >= job.min() && now - lastArrival >= LAST_CALL.toNanos());
    }

    private void admit(ServerSocket door) {
        Semaphore room = new Semaphore(job.max() + MAX_STRANGERS);
        try {
            while (true) {
                room.acquire();
                Socket socket = door.accept();
                Background.start(() -> {
                    serve(socket);
                    room.release();
                });
            }
        } catch (IOException | InterruptedException ignored) {
            // The meeting is over, and the door closed.
        }
    }

    private void serve(Socket socket) {
        String from = socket.getInetAddress().getHostAddress();
        try (socket) {
            Wire wire = new Wire(socket, token);
            try {
                Wire.Message first = wire.receive();
                if (first.report() == null || !first.report().job().equals(own.job())) {
                    throw new ProtocolException("it belongs to another job");
                }
                attend(wire, new Seat(first.report()), first.patienceMillis());
            } catch (ProtocolException e) {
                wire.send(new Wire.Message(null, 0, null, e.getMessage()));
                throw e;
            }
        } catch (ProtocolException e) {
            turnAway(from + ": " + e.getMessage());
        } catch (IOException | InterruptedException ignored) {
            // A member that left is missed at the roll call, and may come again until then.
        }
    }

    private void attend(Wire wire, Seat seat, long patienceMillis) throws IOException, InterruptedException {
        if (!take(seat, patienceMillis)) {
            return;
        }
        try {
            Decision made = await(seat);
            while (made == null) {
                // What it sent before a roll call may be read after it, and proves nothing.
                int asked = roll();
                wire.send(Wire.Message.STILL_HERE);
                wire.receive();
                heard(seat, asked);
                made = await(seat);
            }
            wire.send(new Wire.Message(null, 0, made, null));
        } finally {
            leave(seat);
        }
    }

    private synchronized boolean take(Seat seat, long patienceMillis) {
        if (decision != null || seats.size() + 1 >= job.max() + MAX_STRANGERS) {
            return false;
        }
        seats.add(seat);
        lastArrival = System.nanoTime();
        // The first member's patience ends the wait, so that it too hears who is missing.
        deadline = Math.min(
                deadline,
                lastArrival + TimeUnit.MILLISECONDS.toNanos(Math.max(0, Math.min(patienceMillis, Integer.MAX_VALUE))));
        if (seats.size() + 1 >= job.max()) {
            notifyAll();
        }
        return true;
    }

    private synchronized int roll() {
        return roll;
    }

    private synchronized void heard(Seat seat, int asked) {
        seat.answered = asked;
    }

    /** Null when it is time to ask the member again. */
    private synchronized @Nullable Decision await(Seat seat) throws InterruptedException {
        long until = System.nanoTime() + BETWEEN_ANSWERS.toNanos();
        while (decision == null && seat.answered == roll && System.nanoTime() < until) {
            wait(BETWEEN_ANSWERS.toMillis());
        }
        return decision;
    }

    private synchronized void leave(Seat seat) {
        seats.remove(seat);
        if (decision == null) {
            progress.accept(seat.report.label() + " has left the meeting");
        } else if (seats.isEmpty()) {
            notifyAll();
        }
    }

    private synchronized void turnAway(String who) {
        if (turnedAway.size() < 5 && turnedAway.add(who)) {
            progress.accept("turned away " + who);
        }
    }
}
