package checkrun.report;

import checkrun.text.Printable;
import freemarker.core.CommonMarkupOutputFormat;
import freemarker.core.CommonTemplateMarkupOutputModel;
import java.io.IOException;
import java.io.Writer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Auto-escaping: whatever a template inserts is shown, and never obeyed. */
final class Escaping extends CommonMarkupOutputFormat<Escaping.Markup> {
    // An underscore between letters is no emphasis, and many ids have one.
    private static final Pattern MARKDOWN =
            Pattern.compile("[\\\\`*\\[\\]|~$#]|(?<![\\p{L}\\d])_|_(?![\\p{L}\\d])|:(?=//)|(?<=www)\\.");

    private final String name;
    private final UnaryOperator<String> escape;

    private Escaping(String name, UnaryOperator<String> escape) {
        this.name = name;
        this.escape = escape;
    }

    /** By the name's ending, as in report.html.ftl. */
    static Escaping forFile(String file) {
        if (file.matches("(?is).*\\.(ftl[hx]|(html?|xml|svg)(\\.ftl)?)")) {
            return new Escaping(
                    "markup",
                    text -> entities(Printable.block(text.replace("\r\n", "\n")))
                            .replace("\"", "&quot;")
                            .replace("'", "&#39;"));
        }
        if (file.matches("(?is).*\\.md(\\.ftl)?")) {
            // A ticket system would notify whoever follows an @.
            return new Escaping(
                    "markdown",
                    text -> entities(MARKDOWN.matcher(Printable.line(text.replace('\n', ' ')))
                                    .replaceAll("\\\\$0"))
                            .replace("@", "@&#8203;"));
        }
        return new Escaping("terminal", Printable::block);
    }

    private static String entities(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }

    @Override
    public String getName() {
        return name;
    }

    @Override
    public String getMimeType() {
        return "text/plain";
    }

    @Override
    public void output(String text, Writer out) throws IOException {
        out.write(escapePlainText(text));
    }

    @Override
    public String escapePlainText(String text) {
        return escape.apply(text);
    }

    @Override
    public boolean isLegacyBuiltInBypassed(String builtIn) {
        return name.equals("markup") && builtIn.matches("x?html|xml");
    }

    @Override
    protected Markup newTemplateMarkupOutputModel(@Nullable String plain, @Nullable String markup) {
        return new Markup(this, plain, markup);
    }

    static final class Markup extends CommonTemplateMarkupOutputModel<Markup> {
        private final Escaping format;

        Markup(Escaping format, @Nullable String plain, @Nullable String markup) {
            super(plain, markup);
            this.format = format;
        }

        @Override
        public Escaping getOutputFormat() {
            return format;
        }
    }
}
