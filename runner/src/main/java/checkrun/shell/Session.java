package checkrun.shell;

import static java.util.stream.Collectors.joining;

import checkrun.input.Resources;
import checkrun.text.ShellWords;
import checkrun.transport.Background;
import checkrun.transport.Transport;
import checkrun.transport.TransportException;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** A running agent on one target. It runs one command at a time, beside any number of servers. */
public final class Session {
    /** The target cleans up after hearing nothing for this long. With the grace period it must stay under 30. */
    private static final int LEASE_SECONDS = 15;

    private static final Duration UNDO_LIMIT = Duration.ofSeconds(20);
    private static final SecureRandom RANDOM = new SecureRandom();
    static final String COMMANDS = Resources.script("checkrun/shell/command.sh");
    private static final String AGENT =
            "cr_commands=" + ShellWords.quoted(COMMANDS) + "\n" + Resources.script("checkrun/shell/agent.sh");

    /**
     * @param sudo null to stay the user that logged in
     * @param hops commands that each lead from one shell into the next, such as {@code docker exec -i NAME sh}
     * @param timeout how long the agent may take to answer
     */
    public record Options(
            @Nullable Sudo sudo,
            List<String> hops,
            List<String> path,
            List<String> libraryPath,
            Duration grace,
            Duration timeout) {}

    private final String id = randomHex(8);
    private final Inbox inbox;
    private final Sender sender;
    private final Duration grace;
    private final Worker worker;
    private final Map<String, String> searchPaths = new LinkedHashMap<>();
    private final List<String> undoLabels = new ArrayList<>();
    private int commands;

    private Session(Inbox inbox, Sender sender, Duration grace) {
        this.inbox = inbox;
        this.sender = sender;
        this.grace = grace;
        this.worker = new Worker(this, sender);
    }

    /** @throws NoShellException if the target was reached, but no agent answered there */
    public static Session open(Transport transport, Options options, Watch watch)
            throws TransportException, NoShellException {
        String mark = "@" + randomHex(16);
        Inbox inbox = new Inbox(mark);
        Session session = new Session(inbox, new Sender(connect(transport, inbox, watch)), options.grace());
        // A shell reads ahead, so nothing may be sent until the one before has stopped reading.
        if (options.sudo() != null) {
            session.sender.script(options.sudo().script(mark));
            session.handshake("sudo", options.timeout(), watch);
            session.sender.script(
                    session.told("sudo").equals("asks") ? options.sudo().password() + "\n" : "");
        }
        for (int i = 0; i < options.hops().size(); i++) {
            session.sender.script(
                    "echo " + mark + " hop" + i + "; exec " + options.hops().get(i) + "\n");
            session.handshake("hop" + i, options.timeout(), watch);
        }
        session.sender.script("{\ncr_mark=%s cr_session=%s cr_folder=checkrun.%s cr_grace=%s cr_lease=%s\n%s\n}\n"
                .formatted(mark, session.id, randomHex(6), options.grace().toMillis() / 100, LEASE_SECONDS, AGENT));
        session.handshake("hello", options.timeout(), watch);
        session.sender.startRenewing();
        if (!options.path().isEmpty()) {
            session.searchPaths.put("PATH", SearchPath.extend(session.told("path"), options.path()));
        }
        if (!options.libraryPath().isEmpty()) {
            session.searchPaths.put(
                    "LD_LIBRARY_PATH", SearchPath.extend(session.told("libraries"), options.libraryPath()));
        }
        return session;
    }

    // Connecting cannot be interrupted, so it gets a thread that can be left behind.
    private static Transport.Pipe connect(Transport transport, Inbox inbox, Watch watch) throws TransportException {
        FutureTask<Transport.Pipe> opening = new FutureTask<>(() -> transport.open(inbox));
        Background.start(opening);
        try {
            if (Waiting.upTo(opening, Duration.ofMinutes(2), watch)) {
                return opening.get();
            }
        } catch (ExecutionException | InterruptedException e) {
            if (e.getCause() instanceof TransportException refusal) {
                throw refusal;
            }
            throw new IllegalStateException(e);
        }
        throw new TransportException("the connection was not made in time", "Check the node's load and its sshd.");
    }

    private void handshake(String kind, Duration timeout, Watch watch) throws NoShellException {
        CompletableFuture<String> answer = inbox.expect(kind);
        if (!Waiting.upTo(answer, timeout, watch) || answer.isCancelled()) {
            sender.close();
            throw new NoShellException(inbox.chatter(), !answer.isDone());
        }
    }

    private String told(String kind) {
        return inbox.expect(kind).getNow("");
    }

    /** A private folder, which exists once a request has asked for it. */
    public String workdir() {
        return told("workdir");
    }

    /** The target's own name for itself. */
    public String nodeName() {
        return told("node");
    }

    public String agentPid() {
        return told("hello");
    }

    public boolean isLost() {
        return inbox.closed.isDone();
    }

    /** A value for CHECKRUN_TOKEN, by which a command's processes are found. No token begins with another. */
    public String newToken() {
        return id + "-" + ++commands + "_";
    }

    public Completion run(Request request, Watch watch) {
        return worker.run(request, exports(request.env()), watch).orElseGet(() -> run(request, newToken(), watch));
    }

    /** For a command whose processes another session must know by the token. */
    public Completion run(Request request, String token, Watch watch) {
        return start(request, token, true).await(watch);
    }

    public Server serve(Request request, String token) {
        return new Server(this, request, token);
    }

    Job start(Request request, String token, boolean foreground) {
        Job job = register(request.timeout(), foreground, null);
        String preparation = request.preparation(workdir()).stream()
                .map(line -> line + " || exit\n")
                .collect(joining());
        sender.request(
                "cr_start", request.seconds(), job.id, token, preparation, exports(request.env()), request.command());
        return job;
    }

    /** @param within the job to stop in its place, if any */
    Job register(Duration timeout, boolean foreground, @Nullable String within) {
        String jobId = String.valueOf(++commands);
        Runnable cancel = () -> sender.request("cr_cancel", within == null ? jobId : within);
        Job job = new Job(jobId, timeout, grace, foreground, cancel, this::abandon);
        inbox.register(job);
        return job;
    }

    /** Registers a command that runs when the session ends, even if the controller is gone by then. */
    public void undo(String label, String command, Map<String, String> env) {
        undoLabels.add(label);
        sender.request("cr_undo", exports(env), command);
    }

    /** Makes this target answer for the processes that a peer's command starts on it. */
    public void adopt(String token) {
        sender.request("cr_adopt", token);
    }

    /** Ends the processes that carry an adopted token. */
    public Completion sweep(String token) {
        return run(Request.of(":", Duration.ofSeconds(60)), token, Watch.PATIENT);
    }

    private String exports(Map<String, String> env) {
        Map<String, String> all = new LinkedHashMap<>(searchPaths);
        all.putAll(env);
        return all.isEmpty() ? "" : "export " + String.join(" ", Request.assignments(all));
    }

    /** Has the target clean up, and returns what it could not. */
    public Leftovers close() {
        worker.dismiss();
        CompletableFuture<String> bye = inbox.expect("bye");
        sender.request("cr_finish", "report");
        Duration limit = grace.plusSeconds(20).plus(UNDO_LIMIT.plus(grace).multipliedBy(undoLabels.size()));
        boolean confirmed = Waiting.upTo(bye, limit, Watch.PATIENT) && !bye.isCancelled();
        if (confirmed) {
            // A container that we started is gone only when its pipe closes.
            Waiting.upTo(inbox.closed, Duration.ofSeconds(15), Watch.PATIENT);
        }
        abandon();
        return confirmed ? Leftovers.read(bye.join(), undoLabels) : Leftovers.UNCONFIRMED;
    }

    /** Once the pipe is closed or silent, the target cleans up by itself. */
    private void abandon() {
        sender.close();
        inbox.closed();
    }

    private static String randomHex(int bytes) {
        byte[] random = new byte[bytes];
        RANDOM.nextBytes(random);
        return HexFormat.of().formatHex(random);
    }
}
