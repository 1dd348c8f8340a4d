package checkrun.shell;

import checkrun.text.ShellWords;

/** The way to root. The password travels only on standard input; empty means that there is none. */
public record Sudo(String password) {
    // A trial settles whether sudo will ask, since a password that it did not read would reach the shell as a command.
    // -k keeps a cached login from changing the answer between the trial and the real thing.
    private static final String SCRIPT = """
            if [ "$(id -u)" = 0 ]; then echo %1$s sudo silent
            elif sudo -k -n %4$s </dev/null; then echo %1$s sudo silent; exec sudo -k -n %3$s
            elif [ -n %2$s ] && printf '%%s\\n' %2$s | sudo -k -S -p '' %4$s; then echo %1$s sudo asks; exec sudo -k -S -p '' %3$s
            else exit 1; fi
            """;
    private static final String SHELL = "-H sh -c 'export SSH_CONNECTION=\"$0\"; exec sh' \"${SSH_CONNECTION:-}\"";

    String script(String mark) {
        return SCRIPT.formatted(mark, ShellWords.quoted(password), SHELL, "-H sh -c :");
    }

    @Override
    public String toString() {
        return "sudo";
    }
}
