package checkrun.report;

import static java.util.Objects.requireNonNullElse;

import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.input.Source;
import checkrun.record.Json;
import checkrun.record.Shown;
import freemarker.cache.StringTemplateLoader;
import freemarker.core.ParseException;
import freemarker.template.Configuration;
import freemarker.template.SimpleObjectWrapper;
import freemarker.template.Template;
import freemarker.template.TemplateException;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;

/** A user's own template. It has no loader and sees only maps, lists and scalars, so it reaches no file and no class. */
public final class UserTemplate {
    private static final int MAX_CHARACTERS = 64 << 20;
    private static final int MAX_SECONDS = 30;

    private final Template template;

    private UserTemplate(Template template) {
        this.template = template;
    }

    public static Optional<UserTemplate> read(Path file, Problems problems) {
        return Source.read(file, problems).flatMap(source -> {
            Configuration configuration = Templates.configuration();
            configuration.setObjectWrapper(new SimpleObjectWrapper(Configuration.VERSION_2_3_34));
            configuration.setTemplateLoader(new StringTemplateLoader());
            configuration.setRecognizeStandardFileExtensions(false);
            configuration.setOutputFormat(Escaping.forFile(source.name()));
            configuration.setBooleanFormat("c");
            try {
                return Optional.of(new UserTemplate(new Template(source.name(), source.text(), configuration)));
            } catch (ParseException e) {
                problems.error(
                        new Position(source.name(), e.getLineNumber(), e.getColumnNumber()),
                        firstLine(e.getEditorMessage()));
            } catch (IOException | StackOverflowError e) {
                problems.error(Position.of(source.name()), "this template cannot be read");
            }
            return Optional.empty();
        });
    }

    /** @throws IOException with the place, if the template goes wrong on this run */
    public String render(Account account) throws IOException {
        Map<String, Object> model = model(account);
        CompletableFuture<String> text = new CompletableFuture<>();
        // Freemarker cannot be stopped, so an endless loop is left behind on a thread that does not hold the exit.
        Thread worker = new Thread(() -> process(model, text));
        worker.setDaemon(true);
        worker.start();
        try {
            return text.orTimeout(MAX_SECONDS, TimeUnit.SECONDS).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof IOException failure
                    ? failure
                    : new IOException(template.getName() + ": it is over the limit of " + MAX_SECONDS + " seconds", e);
        }
    }

    private void process(Map<String, Object> model, CompletableFuture<String> text) {
        StringWriter out = new StringWriter() {
            @Override
            public void write(String piece) {
                if (getBuffer().length() > MAX_CHARACTERS) {
                    throw new IllegalStateException(
                            "its output is over the limit of " + MAX_CHARACTERS + " characters");
                }
                super.write(piece);
            }

            @Override
            public void write(char[] piece, int from, int length) {
                write(new String(piece, from, length));
            }
        };
        try {
            template.process(model, out);
            text.complete(out.toString());
        } catch (TemplateException e) {
            Position at = new Position(
                    template.getName(),
                    requireNonNullElse(e.getLineNumber(), 0),
                    requireNonNullElse(e.getColumnNumber(), 0));
            text.completeExceptionally(new IOException(at + ": " + firstLine(e.getMessageWithoutStackTop())));
        } catch (IOException | RuntimeException | StackOverflowError | OutOfMemoryError e) {
            text.completeExceptionally(new IOException(
                    template.getName() + ": " + requireNonNullElse(e.getMessage(), "it calls itself without end")));
        }
    }

    private static String firstLine(String message) {
        return message.split("\n\n|\n----|\nThe name was", 2)[0]
                .replaceAll("\\s+", " ")
                .replaceFirst(" ?\\[in template .*", "");
    }

    private static Map<String, Object> model(Account account) {
        return Map.of(
                "run", Json.plain(account.run()),
                "headline", account.headline().text(),
                "causes",
                        account.causes().stream()
                                .map(cause -> Json.plain(cause.outline(Integer.MAX_VALUE)))
                                .toList(),
                "checks", Json.plain(CheckSummary.of(account.run())),
                "facts", Json.plain(Shown.byHost(account.run().results())));
    }
}
