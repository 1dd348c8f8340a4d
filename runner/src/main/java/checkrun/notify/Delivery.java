package checkrun.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Posts one summary, within a bounded time. */
public final class Delivery {
    private static final int ATTEMPTS = 3;
    private static final int TIMEOUT_MS = 8000;
    private static final int MAX_PAUSE_SECONDS = 8;
    private static final int DEADLINE_SECONDS = 30;
    private static final int MAX_ANSWER = 16 << 10;

    private final Destination to;
    private final Summary summary;
    private int pause = 1;

    private Delivery(Destination to, Summary summary) {
        this.to = to;
        this.summary = summary;
    }

    /** Sends to all at once, and returns a sentence for each that did not get it. */
    public static List<String> send(List<Destination> destinations, Summary summary) {
        List<CompletableFuture<Optional<String>>> sending = destinations.stream()
                .map(to -> CompletableFuture.supplyAsync(new Delivery(to, summary)::deliver, Delivery::inBackground)
                        .completeOnTimeout(
                                Optional.of("no answer within " + DEADLINE_SECONDS + " s"),
                                DEADLINE_SECONDS,
                                TimeUnit.SECONDS)
                        .exceptionally(failure -> Optional.of(String.valueOf(failure.getMessage())))
                        .thenApply(failure -> failure.map(
                                why -> "the summary did not reach " + to.service.label() + ": " + to.redacted(why))))
                .toList();
        return sending.stream().flatMap(sent -> sent.join().stream()).toList();
    }

    private static void inBackground(Runnable work) {
        Thread thread = new Thread(work);
        thread.setDaemon(true);
        thread.start();
    }

    private Optional<String> deliver() {
        for (int attempt = 1; ; attempt++) {
            Optional<Service.Refusal> refusal = post();
            if (refusal.isEmpty() || !refusal.get().temporary() || attempt == ATTEMPTS || pause > MAX_PAUSE_SECONDS) {
                return refusal.map(Service.Refusal::reason);
            }
            try {
                TimeUnit.SECONDS.sleep(pause++);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                return refusal.map(Service.Refusal::reason);
            }
        }
    }

    private Optional<Service.Refusal> post() {
        Service.Message message = to.service.message(summary, to.key, Instant.now());
        byte[] body = message.body().getBytes(UTF_8);
        boolean sent = false;
        try {
            String joint = message.query().isEmpty() ? "" : to.url.getRawQuery() == null ? "?" : "&";
            HttpURLConnection request = (HttpURLConnection)
                    URI.create(to.url + joint + message.query()).toURL().openConnection(to.proxy);
            request.setConnectTimeout(TIMEOUT_MS);
            request.setReadTimeout(TIMEOUT_MS);
            request.setInstanceFollowRedirects(false);
            request.setDoOutput(true);
            // Also keeps the JDK from repeating the request by itself.
            request.setFixedLengthStreamingMode(body.length);
            request.setRequestProperty("Content-Type", "application/json; charset=utf-8");
            if (to.url.getUserInfo() != null) {
                request.setRequestProperty(
                        "Authorization",
                        "Basic "
                                + Base64.getEncoder()
                                        .encodeToString(to.url.getUserInfo().getBytes(UTF_8)));
            }
            message.headers().forEach(request::setRequestProperty);
            try (OutputStream out = request.getOutputStream()) {
                out.write(body);
            }
            sent = true;
            return answer(request);
        } catch (IOException e) {
            // A request that went unanswered may have been posted all the same.
            boolean mayHaveArrived = sent && e instanceof SocketTimeoutException;
            return Optional.of(new Service.Refusal(
                    e instanceof UnknownHostException
                            ? "its host name does not resolve"
                            : String.valueOf(e.getMessage()),
                    !mayHaveArrived));
        }
    }

    private Optional<Service.Refusal> answer(HttpURLConnection request) throws IOException {
        int status = request.getResponseCode();
        pause = Math.max(pause, request.getHeaderFieldInt("Retry-After", 0));
        try (InputStream in = status >= 400 ? request.getErrorStream() : request.getInputStream()) {
            return to.service.refusal(status, in == null ? "" : new String(in.readNBytes(MAX_ANSWER), UTF_8));
        }
    }
}
