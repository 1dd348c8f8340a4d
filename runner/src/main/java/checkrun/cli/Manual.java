package checkrun.cli;

import picocli.AutoComplete;
import picocli.CommandLine;

/** Prints the man page or the completion script for packaging/build, from the commands' own help. */
public final class Manual {
    private Manual() {}

    public static void main(String[] arguments) {
        Console console = Console.ofProcess();
        CommandLine line = Main.described(console, null);
        console.out().print(arguments[0].equals("man") ? page(line) : AutoComplete.bash("checkrun", line));
    }

    private static String page(CommandLine line) {
        StringBuilder page = new StringBuilder("""
            .TH CHECKRUN 1 "" "checkrun %s"
            .SH NAME
            checkrun \\- run checklists on GPU training clusters
            .SH SYNOPSIS
            .B checkrun
            COMMAND [OPTIONS]
            .SH COMMANDS
            """.formatted(Main.version()));
        line.getSubcommands().values().forEach(command -> describe(command, page));
        return page.append(".SH SEE ALSO\nThe manual is in share/doc, in the folder of the install.\n")
                .toString();
    }

    private static void describe(CommandLine command, StringBuilder page) {
        CommandLine.Model.CommandSpec spec = command.getCommandSpec();
        page.append(".SS ")
                .append(text(spec.qualifiedName()))
                .append('\n')
                .append(text(spec.usageMessage().description()))
                .append('\n');
        spec.positionalParameters().forEach(word -> item(page, word.paramLabel(), text(word.description())));
        spec.options().stream()
                .filter(option -> !option.usageHelp() && !option.versionHelp())
                .forEach(option -> item(
                        page,
                        String.join(", ", option.names()) + (option.arity().max() > 0 ? " " + option.paramLabel() : ""),
                        text(option.description())));
        spec.usageMessage().exitCodeList().forEach((code, meaning) -> item(page, "exit code " + code, text(meaning)));
        command.getSubcommands().values().forEach(below -> describe(below, page));
    }

    private static void item(StringBuilder page, String term, String meaning) {
        page.append(".TP\n\\fB")
                .append(text(term))
                .append("\\fR\n")
                .append(meaning)
                .append('\n');
    }

    private static String text(String... lines) {
        return "\\&"
                + String.join(" ", lines)
                        .replace("%n", " ")
                        .replace("%%", "%")
                        .replace("\\", "\\e")
                        .replace("-", "\\-");
    }
}
