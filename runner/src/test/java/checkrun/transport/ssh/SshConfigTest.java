package checkrun.transport.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import checkrun.Needs;
import checkrun.cli.Cli;
import checkrun.transport.TransportException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Our reading of ssh_config against that of the real ssh -G. */
class SshConfigTest {
    private static final String CONFIG = """
            Include DIR/conf.d/*.conf
            Host gpu-* !gpu-9
              HostName %h.cluster   # comment
              Port = 2200
              IdentityFile "DIR/a key"
            Match host *.cluster user ops
              ProxyJump ops@gate:22
            Match originalhost gpu-9 !localuser nobody-at-all
              ProxyCommand nc -x proxy %h %p
              ProxyJump ignored
            Match exec "test %n = db"
              User dba
            Host gpu-*
              Port 1
              IdentityFile DIR/second
              Include DIR/inner
              HostKeyAlias after-include
            Host Upper
              HostName Big.Example
              IdentityFile DIR/with\\ space
              Port 2300
            Host db
              HostName=db.internal
            Match final host *.internal
              Port 2299
            Host *
              user fallback
            """;

    @ParameterizedTest
    @CsvSource({"gpu-1,", "gpu-1, ops", "gpu-2,", "gpu-9,", "db,", "other,", "Upper,", "upper,"})
    void agreesWithOpenSsh(String host, String user, @TempDir Path folder) throws IOException, TransportException {
        Cli files = new Cli(folder);
        String config = files.file("config", CONFIG.replace("DIR", folder.toString()));
        files.file("conf.d/1.conf", "Host gpu-2\n  User early\n  Port 2202\n");
        files.file("conf.d/2.conf", "Host gpu-2\n  User late\n");
        files.file("inner", "ConnectTimeout 7\nHost other\n  Port 9\n");
        List<String> command = new ArrayList<>(List.of(Needs.program("ssh"), "-G", "-F", config));
        command.addAll(user == null ? List.of(host) : List.of("-l", user, host));
        List<String> theirs = new String(
                        new ProcessBuilder(command).start().getInputStream().readAllBytes(), UTF_8)
                .lines()
                .toList();

        SshConfig.Settings ours = new SshConfig(
                        List.of(Path.of(config)), folder, System.getProperty("user.name"), Map.of())
                .settings(new SshRequest(host, null, user, null, null, null));
        assertThat(theirs).contains("hostname " + ours.hostname(), "user " + ours.user(), "port " + ours.port());
        for (String keyword : List.of("proxyjump", "proxycommand", "hostkeyalias", "identityfile", "connecttimeout")) {
            assertThat(ours.all(keyword))
                    .map(value -> keyword + " " + value)
                    .containsExactlyElementsOf(theirs.stream()
                            .filter(line -> line.startsWith(keyword + " ") && !line.matches(".* (none|~/.*)"))
                            .toList());
        }
    }

    @Test
    void pathsTakeVariablesAndAnUnusedOddUserDoesNoHarm(@TempDir Path folder) throws IOException, TransportException {
        Path file = Path.of(new Cli(folder).file("config", "IdentityAgent ${RUN}/%i/agent\n"));
        SshConfig.Settings settings = new SshConfig(List.of(file), folder, "me", Map.of("RUN", "/run/user"))
                .settings(new SshRequest("a", null, "CORP\\ops", null, null, null));
        assertThat(settings.paths("identityagent"))
                .containsExactly(Path.of("/run/user/" + Files.getAttribute(file, "unix:uid") + "/agent"));
        assertThat(settings.command("nc %h %p")).isEqualTo("nc a 22");
    }

    @Test
    void aNameThatAShellWouldActOnStaysOutOfCommands(@TempDir Path folder) throws IOException {
        SshConfig config = new SshConfig(
                List.of(Path.of(new Cli(folder).file("config", "Match exec \"echo %r\"\n"))), folder, "me", Map.of());
        assertThatThrownBy(() -> config.settings(new SshRequest("a", null, "$(id)", null, null, null)))
                .hasMessageContaining("cannot be put into");
    }
}
