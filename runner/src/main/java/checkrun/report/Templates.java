package checkrun.report;

import checkrun.language.Language;
import checkrun.record.Verdict;
import checkrun.text.Printable;
import freemarker.core.TemplateClassResolver;
import freemarker.template.Configuration;
import freemarker.template.TemplateException;
import freemarker.template.TemplateExceptionHandler;
import freemarker.template.TemplateMethodModelEx;
import freemarker.template.TemplateModel;
import freemarker.template.TemplateModelException;
import freemarker.template.utility.DeepUnwrap;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** The Freemarker templates that are packed into the jar. Each is escaped for its kind of file. */
final class Templates {
    private Templates() {}

    static Configuration configuration() {
        Configuration configuration = new Configuration(Configuration.VERSION_2_3_34);
        configuration.setDefaultEncoding("UTF-8");
        configuration.setOutputEncoding("UTF-8");
        configuration.setLocalizedLookup(false);
        configuration.setLocale(Locale.ROOT);
        configuration.setNumberFormat("computer");
        configuration.setNewBuiltinClassResolver(TemplateClassResolver.ALLOWS_NOTHING_RESOLVER);
        configuration.setTemplateExceptionHandler(TemplateExceptionHandler.RETHROW_HANDLER);
        configuration.setLogTemplateExceptions(false);
        return configuration;
    }

    static String render(String name, Map<String, Object> model) {
        return render(name, Language.EN, model);
    }

    static String render(String name, Language language, Map<String, Object> model) {
        Configuration configuration = configuration();
        configuration.setClassForTemplateLoading(Templates.class, "/templates");
        configuration.setOutputFormat(Escaping.forFile(name));
        Map<String, Object> all = new HashMap<>(model);
        all.put(
                "t",
                function(values -> language.say(
                        values.get(0), values.subList(1, values.size()).toArray())));
        if (model.get("run") instanceof Verdict run) {
            all.put("reasonings", Reasoning.of(run));
        }
        all.put("width", function(values -> Printable.width(values.get(0))));
        all.put("pad", function(values -> Printable.padded(values.get(0), Integer.parseInt(values.get(1)))));
        StringWriter text = new StringWriter();
        try {
            configuration.getTemplate(name).process(all, text);
        } catch (IOException | TemplateException e) {
            throw new IllegalStateException("cannot render " + name, e);
        }
        return text.toString();
    }

    private static TemplateMethodModelEx function(Function<List<String>, Object> body) {
        return arguments -> body.apply(texts(arguments));
    }

    private static List<String> texts(List<?> arguments) throws TemplateModelException {
        List<String> texts = new ArrayList<>();
        for (Object argument : arguments) {
            texts.add(String.valueOf(DeepUnwrap.unwrap((TemplateModel) argument)));
        }
        return texts;
    }
}
