package checkrun.expression;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShellTemplateTest {
    @Provide
    Arbitrary<String> awkward() {
        return Arbitraries.of(
                        "'", "\"", "$(id)", "`id`", "\\", "\n", " ", "-", "*", "~", "a", "2", "=", ";", "#", "卡",
                        "{{ 1 }}", "\033", "$x", "done")
                .list()
                .ofMaxSize(6)
                .map(parts -> String.join("", parts));
    }

    @Property(tries = 200, seed = "1")
    void aValueReachesARealShellAsItIs(@ForAll("awkward") String value) throws IOException {
        Template template = Template.compileShell(
                "x=; y={{ v }}; printf '%s|' {{ v }} $x{{ v }}. {{ [v, v] }} \"$y\" \"$(printf %s. {{ v }})\"");
        Process shell = new ProcessBuilder("sh").redirectErrorStream(true).start();
        try (OutputStream script = shell.getOutputStream()) {
            script.write(template.shell(Scope.of(name -> value)).getBytes(UTF_8));
        }
        assertThat(new String(shell.getInputStream().readAllBytes(), UTF_8))
                .isEqualTo(String.join("|", value, value + ".", value, value, value, value + ".") + "|");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "echo '{{ v }}'",
                "echo \"a {{ v }}\"",
                "echo `echo {{ v }}`",
                "echo ${x:-{{ v }}}",
                "echo $(( {{ v }} + 1 ))",
                "echo $(( (1) + {{ v }} ))",
                "(( {{ v }} ))",
                "echo ${{ v }}",
                "true # {{ v }}",
                "cat <<E\n{{ v }}\nE",
                "cat <<-'E'\n\tx\n{{ v }}\nE",
                "cat <<A <<B\nA\n{{ v }}\nB",
                "cat <<{{ v }}",
                "echo $'a\\' {{ v }}'",
                "echo \"$(echo \"{{ v }}\")\"",
                "echo \"a\\\" {{ v }}\"",
                "echo \"$(case x in x) echo \"{{ v }}\";; esac)\"",
                "echo \"$(true) {{ v }}\"",
                "cat <<E # c\n{{ v }}\nE"
            })
    void aPlaceWhereQuotingWouldNotProtectIsRefused(String script) {
        assertThatThrownBy(() -> Template.compileShell(script)).hasMessageContaining("cannot be quoted safely");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "echo 'a'{{ v }}\"b\"",
                "echo \"it's\" {{ v }}",
                "echo \\' {{ v }}",
                "echo \"$(echo {{ v }})\"",
                "# it's\necho {{ v }}",
                "cat <<E\nit's\nE\necho {{ v }}",
                "echo $((1 << 2)) {{ v }}",
                "echo ${#x} $# {{ v }}",
                "cat <<<{{ v }}",
                "case {{ v }} in a) echo {{ v }};; esac",
                "echo \"{{ raw(v) }}\"",
                "cat > {{ v }} <<E\nE",
                "echo {{ {'a': {'b': '}}'}}.a }}"
            })
    void aPlaceOutsideQuotesIsAccepted(String script) {
        assertThat(Template.compileShell(script).expressions()).isNotEmpty();
    }
}
