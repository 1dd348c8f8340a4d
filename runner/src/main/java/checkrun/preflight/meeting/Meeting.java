package checkrun.preflight.meeting;

import static java.util.Objects.requireNonNullElse;

import checkrun.preflight.job.Job;
import checkrun.record.Status;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.ProtocolException;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.security.Security;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One member's way to the job's decision: it joins the chair, or is the chair, or finds the job running already. */
public final class Meeting {
    private static final int CONNECT_MILLIS = 2000;
    private static final int PAUSE_MILLIS = 200;

    /** What listens on the job's port may be left over from another job, so the wrappers get this long to turn up. */
    private static final Duration BENEFIT_OF_DOUBT = Duration.ofSeconds(10);

    /** @param token empty if none is set */
    public record Settings(int port, String token, Duration timeout) {}

    private final Job job;
    private final Report own;
    private final Settings settings;
    private final Consumer<String> progress;
    private final long deadline;
    private @Nullable Long answeringSince;
    private String obstacle = "nothing was tried";

    private Meeting(Job job, Report own, Settings settings, Consumer<String> progress) {
        this.job = job;
        this.own = own;
        this.settings = settings;
        this.progress = progress;
        this.deadline = System.nanoTime() + settings.timeout().toNanos();
    }

    /** Returns by the timeout, or soon after it if a member falls silent at the end. */
    public static Decision attend(Job job, Report own, Settings settings, Consumer<String> progress)
            throws InterruptedException {
        // A pod's name may resolve late, and Java would remember the failure.
        Security.setProperty("networkaddress.cache.negative.ttl", "0");
        Security.setProperty("networkaddress.cache.ttl", "0");
        return new Meeting(job, own, settings, progress).attend();
    }

    private Decision attend() throws InterruptedException {
        boolean first = Objects.equals(job.rank(), 0);
        do {
            List<InetAddress> addresses = resolve();
            for (InetAddress address : addresses) {
                Optional<Decision> decision = join(address);
                if (decision.isPresent()) {
                    return decision.get();
                }
            }
            BooleanSupplier running = () -> !first && isRunning(addresses);
            if (running.getAsBoolean()) {
                return alone(Remark.ofMeeting(
                        Status.WARNED,
                        "the job is running already at " + job.master() + " port " + job.port()
                                + ", so this node was judged alone",
                        ""));
            }
            if (first || (job.rank() == null && addresses.stream().anyMatch(Meeting::isOurs))) {
                try (ServerSocket door = new ServerSocket(settings.port(), 4096)) {
                    Optional<Decision> decision =
                            new Chair(job, own, settings.token(), deadline, progress).hold(door, running);
                    if (decision.isPresent()) {
                        return decision.get();
                    }
                } catch (IOException e) {
                    obstacle = "cannot listen there: " + e.getMessage() + ", and " + obstacle;
                }
            }
            Thread.sleep(PAUSE_MILLIS);
        } while (System.nanoTime() < deadline || answeringSince != null);
        return alone(
                Remark.ofMeeting(
                        Status.UNREACHABLE,
                        (first
                                        ? "the meeting could not be held"
                                        : (job.rank() == null ? "the master" : "rank 0") + " did not arrive in time")
                                + " at " + job.master() + " port " + settings.port() + ": " + obstacle,
                        "Look at the master's log. The port must be open between the nodes; CHECKRUN_PREFLIGHT_PORT picks another."));
    }

    private Decision alone(Remark why) {
        return Decision.of(
                List.of(new Report(own.job(), own.size(), own.rank(), own.node(), own.remarks(), List.of())),
                List.of(why));
    }

    private List<InetAddress> resolve() {
        try {
            return List.of(InetAddress.getAllByName(job.master()));
        } catch (UnknownHostException e) {
            obstacle = "the name does not resolve";
            return List.of();
        }
    }

    private Optional<Decision> join(InetAddress address) {
        boolean seated = false;
        try (Socket socket = new Socket()) {
            socket.connect(new InetSocketAddress(address, settings.port()), CONNECT_MILLIS);
            Wire wire = new Wire(socket, settings.token());
            wire.send(new Wire.Message(own, TimeUnit.NANOSECONDS.toMillis(deadline - System.nanoTime()), null, null));
            while (System.nanoTime() < deadline + 3 * Wire.SILENCE.toNanos()) {
                Wire.Message answer = wire.receive();
                if (answer.rejection() != null) {
                    throw new ProtocolException("the wrapper there turned this one away: " + answer.rejection());
                }
                if (answer.decision() != null) {
                    return Optional.of(answer.decision());
                }
                seated = true;
                wire.send(Wire.Message.STILL_HERE);
            }
            obstacle = "it never decided";
        } catch (Wire.WrongTokenException e) {
            return Optional.of(alone(Remark.ofMeeting(
                    Status.FAILED,
                    "the wrapper at " + job.master() + " port " + settings.port() + " has another token",
                    "Set CHECKRUN_PREFLIGHT_TOKEN to one value on all of the job's nodes, or on none.")));
        } catch (IOException e) {
            if (seated) {
                progress.accept("the master went away before it decided; waiting for it to come back");
                obstacle = "it went away before it decided";
            } else if (!obstacle.contains("went away")) {
                obstacle = String.valueOf(e.getMessage());
            }
        }
        return Optional.empty();
    }

    private boolean isRunning(List<InetAddress> addresses) {
        long now = System.nanoTime();
        answeringSince = addresses.stream().anyMatch(this::jobAnswers) ? requireNonNullElse(answeringSince, now) : null;
        return answeringSince != null && (now - answeringSince >= BENEFIT_OF_DOUBT.toNanos() || now >= deadline);
    }

    /** The job's store holds a connection open. A proxy with nothing behind it accepts too, but then closes. */
    private boolean jobAnswers(InetAddress address) {
        try (Socket socket = new Socket()) {
            socket.connect(new InetSocketAddress(address, job.port()), CONNECT_MILLIS);
            socket.setSoTimeout(500);
            try {
                socket.getInputStream().read();
                return false;
            } catch (SocketTimeoutException e) {
                return socket.getLocalPort() != job.port();
            }
        } catch (IOException e) {
            return false;
        }
    }

    private static boolean isOurs(InetAddress address) {
        try {
            return address.isLoopbackAddress() || NetworkInterface.getByInetAddress(address) != null;
        } catch (IOException e) {
            return false;
        }
    }
}
