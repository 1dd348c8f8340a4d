package checkrun.plan;

import static org.assertj.core.api.Assertions.assertThat;

import checkrun.cli.Cli;
import checkrun.cli.Ran;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
    private static final String SECRET = "hunter2'quoted-tail";

    private Cli cli;
    private String values;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        cli = new Cli(folder);
        values = "@" + cli.file("secret.yaml", "token: \"" + SECRET + "\"");
        cli.file("takes.yaml", "params: {word: {type: string}}\nrun: echo {{ word }}");
    }

    private String playbook(String checks) {
        return cli.file("p.yaml", """
                params: {token: {type: string, secret: true}}
                vars: {header: "Bearer {{ token }}"}
                stages:
                  - id: s
                    checks:
                """ + checks.indent(6));
    }

    @Test
    void aSecretReachesItsCommandAndNoProcessListRecordOrReport() throws IOException {
        String playbook = playbook("""
                - id: reaches
                  run: echo "$T"; cat {{ workdir }}/f; cat /proc/[0-9]*/cmdline >&2; sleep 0.3
                  env: {T: "{{ token }}"}
                  files: {f: "{{ header }}\\n"}
                  progress: true
                  ok_codes: [1]
                  register: seen
                  expect: ["stdout == token + '\\\\n' + header + '\\\\n'", "!stderr.contains(token)"]
                - {id: shortened, run: 'printf "%0190d$T" 0', env: {T: "{{ token }}"}, expect: [stdout == '']}
                - {id: laundered, run: 'echo {{ seen.stdout }}'}
                """);
        Ran ran = cli.play(playbook, "-e", values, "-v").exits(1);
        assertThat(ran.statuses(null, null)).containsExactly("passed", "failed", "unknown");
        StringBuilder written = new StringBuilder(ran.out()
                + ran.err()
                + cli.run("play", playbook, "-e", values, "--dry-run").out());
        for (File file : ran.record().toFile().listFiles()) {
            written.append(Files.readString(file.toPath()));
        }
        assertThat(written).contains("Bearer (secret)").doesNotContain("hunter", "quoted-tail");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "run: 'echo {{ token }}'", "argv: [echo, '{{ header }}']", "run: 'true', undo: 'echo {{ raw(token) }}'",
                "run: 'echo {{ b }}', let: {a: token, b: a + 'x'}", "use: takes.yaml, with: {word: '{{ token }}'}",
                        "run: 'echo {{ host.vars.token }}'"
            })
    void aSecretInACommandLineIsRefusedAtLoad(String check) {
        assertThat(cli.play(playbook("- {id: c, " + check + "}"), "-e", values)
                        .exits(2)
                        .err())
                .contains("holds a secret")
                .doesNotContain("hunter");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            pa"ss/w d            | {"k": "pa\\"ss/w d"}           | {"k": "(secret)"}
            pa"ss/w d            | ?k=pa%22ss%2Fw%20d&           | ?k=(secret)&
            hunter2              | 68756e746572320a              | (secret)0a
            hunter2              | Basic b3BzOmh1bnRlcjI=        | Basic b3BzOm(secret)I=
            hunter2              | aHVudGVyMgo=                  | (secret)go=
            hunter2              | ~said hunte... and hunted~    | ~said (secret)... and hunted~
            0123456789abcdefghij | 0123456789 cut abcdefghij end | (secret) cut (secret) end
            """)
    void aSecretIsMaskedWhenEncodedShortenedOrSplit(String secret, String text, String masked) {
        assertThat(new Secrets(Set.of(secret)).mask(text)).isEqualTo(masked);
    }

    @Test
    void aSecretWithoutItsLineEndIsStillKeptOutOfCommands() {
        assertThat(new Secrets(Set.of("hunter2\n")).appearIn("login hunter2")).isTrue();
    }

    @Test
    void aSecretInAnArgumentIsRefused() {
        Ran ran = cli.play(playbook("- {id: c, run: 'true', env: {T: '{{ token }}'}}"), "-e", "token=" + SECRET);
        assertThat(ran.exits(2).err()).contains("use -e @FILE").doesNotContain("hunter");
    }
}
