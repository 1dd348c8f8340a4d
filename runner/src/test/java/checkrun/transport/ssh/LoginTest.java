package checkrun.transport.ssh;

import static org.assertj.core.api.Assertions.assertThat;

import checkrun.cli.Cli;
import checkrun.cli.Ran;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoginTest {
    @Test
    void aNamesNextAddressIsTriedWhenTheFirstRefuses() throws IOException {
        InetAddress second = InetAddress.getByName("127.0.0.2");
        try (ServerSocket server = new ServerSocket(0, 1, second);
                Socket socket = new Sockets("any", 5000)
                        .firstOpen(List.of(InetAddress.getByName("127.0.0.3"), second), server.getLocalPort())) {
            assertThat(socket.getInetAddress()).isEqualTo(second);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "Password for ops@gpu1:, true",
        "密码：, true",
        "New password:, false",
        "Verification code:, false",
        "One-time password:, false"
    })
    void thePasswordAnswersOnlyAQuestionForItAndOnlyOnce(String prompt, boolean answered) {
        Questions questions = new Questions("word");
        Supplier<String[]> ask =
                () -> questions.promptKeyboardInteractive("", "", "", new String[] {prompt}, new boolean[1]);
        assertThat(ask.get()).isEqualTo(answered ? new String[] {"word"} : null);
        assertThat(ask.get()).isNull();
        assertThat(questions.unanswered()).isEqualTo(answered ? Optional.empty() : Optional.of(prompt));
    }

    @Test
    void anEndlessBannerAndACircleOfJumpsEndInAnError(@TempDir Path folder) {
        Cli cli = new Cli(folder);
        String config = cli.file("config", """
                Host talker
                  ConnectTimeout 1
                  ProxyCommand sh -c 'while echo wait; do sleep 0.1; done'
                Host a one
                  ProxyJump b
                Host b two
                  ProxyJump a
                """);
        Ran ran = cli.play(cli.checks("- {id: c, run: 'true'}"), "-i", "talker,one,two", "--ssh-config", config)
                .exits(3);
        assertThat(ran.findings("talker"))
                .containsAnyOf("did not finish SSH's greeting within 3s", "no answer within 1s");
        assertThat(List.of(ran.findings("one"), ran.findings("two")))
                .allMatch(finding -> finding.contains("leads in a circle"));
    }
}
