package checkrun.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import checkrun.record.Json;
import checkrun.text.Printable;
import java.io.IOException;
import java.net.URLEncoder;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.Base64;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** The services' dialects: the body, its size, its signature, and what counts as delivered. */
public enum Service {
    FEISHU(20_000, true, 11232L),
    DINGTALK(20_000, true, 130101L),
    WECOM(4096, false, 45009L),
    SLACK(3000, false, null),
    WEBHOOK(20_000, true, null);

    /** Feishu and DingTalk count the whole request. */
    private static final int ENVELOPE = 1500;

    /** @param query to add to the URL */
    record Message(String body, String query, Map<String, String> headers) {}

    record Refusal(String reason, boolean temporary) {}

    private final int limit;
    private final boolean signs;
    private final @Nullable Long rateCode;

    /** @param rateCode what it answers when asked too often; null if it answers by HTTP status alone */
    Service(int limit, boolean signs, @Nullable Long rateCode) {
        this.limit = limit;
        this.signs = signs;
        this.rateCode = rateCode;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    boolean signs() {
        return signs;
    }

    Message message(Summary summary, @Nullable String key, Instant now) {
        String text = text(summary);
        Map<String, Object> body = new LinkedHashMap<>();
        String query = "";
        switch (this) {
            case FEISHU -> {
                body.putAll(Map.of("msg_type", "text", "content", Map.of("text", text)));
                if (key != null) {
                    body.put("timestamp", String.valueOf(now.getEpochSecond()));
                    body.put("sign", Base64.getEncoder().encodeToString(hmac(now.getEpochSecond() + "\n" + key, "")));
                }
            }
            case DINGTALK -> {
                body.putAll(Map.of(
                        "msgtype",
                        "markdown",
                        "markdown",
                        Map.of("title", Printable.shorten(inert(summary.title()), 100), "text", text)));
                if (key != null) {
                    String sign = Base64.getEncoder().encodeToString(hmac(key, now.toEpochMilli() + "\n" + key));
                    query = "timestamp=" + now.toEpochMilli() + "&sign=" + URLEncoder.encode(sign, UTF_8);
                }
            }
            case WECOM -> body.putAll(Map.of("msgtype", "markdown", "markdown", Map.of("content", text)));
            case SLACK -> body.putAll(Map.of("text", text, "mrkdwn", false));
            default -> {
                body.put("text", text);
                body.putAll(summary.data());
            }
        }
        String json = Json.compact(body);
        return new Message(
                json,
                query,
                this == WEBHOOK && key != null
                        ? Map.of(
                                "X-Checkrun-Signature",
                                "sha256=" + HexFormat.of().formatHex(hmac(key, json)))
                        : Map.of());
    }

    /** Whole lines, as many as fit. */
    private String text(Summary summary) {
        String gap = this == DINGTALK ? "\n\n" : "\n";
        int room = limit - (signs ? ENVELOPE : 16);
        StringBuilder text = new StringBuilder(inert(Printable.shorten(summary.title(), 300)));
        for (String line : summary.lines()) {
            String next = gap + inert(Printable.shorten(line, 400));
            if (Json.compact(text + next).getBytes(UTF_8).length > room) {
                return text + gap + "...";
            }
            text.append(next);
        }
        return text.toString();
    }

    /** A host's output must not mention everybody or become a link. Only Slack has an escape for that. */
    private String inert(String text) {
        String line = Printable.line(text);
        return switch (this) {
            case SLACK -> line.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
            case FEISHU -> fullWidth(line, "<>[]");
            case DINGTALK, WECOM -> fullWidth(line, "<>[]*`#~@");
            case WEBHOOK -> line;
        };
    }

    private static String fullWidth(String text, String marks) {
        String changed = text;
        for (int i = 0; i < marks.length(); i++) {
            changed = changed.replace(marks.charAt(i), (char) (marks.charAt(i) + 0xfee0));
        }
        return changed;
    }

    /** Three of the services refuse with HTTP 200, and say so in the body. */
    Optional<Refusal> refusal(int status, String body) {
        Map<?, ?> answer = fields(body);
        Object code = Stream.of("code", "StatusCode", "errcode")
                .map(answer::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        String said = Stream.of("msg", "errmsg")
                .map(answer::get)
                .filter(Objects::nonNull)
                .findFirst()
                .map(Object::toString)
                .orElse(body);
        if (status / 100 != 2) {
            return Optional.of(new Refusal(
                    "HTTP " + status + " " + said,
                    status == 429 || status >= 500 || (code != null && code.equals(rateCode))));
        }
        if (rateCode == null || Long.valueOf(0).equals(code)) {
            return Optional.empty();
        }
        return Optional.of(
                code == null
                        ? new Refusal("the answer has no code of success", false)
                        : new Refusal("code " + code + " " + said, code.equals(rateCode)));
    }

    private static Map<?, ?> fields(String body) {
        try {
            return Json.read(body, Object.class) instanceof Map<?, ?> map ? map : Map.of();
        } catch (IOException e) {
            return Map.of();
        }
    }

    private static byte[] hmac(String key, String message) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(key.getBytes(UTF_8), "HmacSHA256"));
            return mac.doFinal(message.getBytes(UTF_8));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
