package checkrun.report;

import checkrun.text.Printable;
import freemarker.core.CommonMarkupOutputFormat;
import freemarker.core.CommonTemplateMarkupOutputModel;
import java.io.IOException;
import java.io.Writer;
import org.jspecify.annotations.Nullable;

/** Auto-escaping for a terminal: whatever a template inserts is shown, and never obeyed. */
final class TerminalFormat extends CommonMarkupOutputFormat<TerminalFormat.Markup> {
    @Override
    public String getName() {
        return "terminal";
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
        return Printable.block(text);
    }

    @Override
    public boolean isLegacyBuiltInBypassed(String name) {
        return false;
    }

    @Override
    protected Markup newTemplateMarkupOutputModel(@Nullable String plain, @Nullable String markup) {
        return new Markup(this, plain, markup);
    }

    static final class Markup extends CommonTemplateMarkupOutputModel<Markup> {
        private final TerminalFormat format;

        Markup(TerminalFormat format, @Nullable String plain, @Nullable String markup) {
            super(plain, markup);
            this.format = format;
        }

        @Override
        public TerminalFormat getOutputFormat() {
            return format;
        }
    }
}
