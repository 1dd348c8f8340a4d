package checkrun.checks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import checkrun.checks.parser.UnreadableException;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Forms that neither the simulated nodes nor the corpus show. All texts here are synthetic. */
class ParsersTest {
    private static String facts(String parser, String option, String text) throws UnreadableException {
        Map<String, String> options =
                option == null ? Map.of() : Map.of(option.split("=", 2)[0], option.split("=", 2)[1]);
        return Parsers.create(parser, options)
                .facts(text.replace("\\n", "\n"), "")
                .toString();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            lines | | ~ a \\n\\nb~ | [a, b]
            json  | | {"a": [1, 2.5, true], "b": null} | {a=[1, 2.5, true]}
            kv    | | a: 1:30\\nb=x\\nnoise | {a=1:30, b=x}
            kv    | | state: ok\\nstate: bad\\nn: 2\\nn: 2 | {n=2}
            kv    | separator=-> | a:b -> c | {a:b=c}
            table | | ID NAME\\n-- ----\\n1 a b | [{ID=1, NAME=a b}]
            table | separator=, | a,b\\n1, 2 | [{a=1, b=2}]
            table | columns=a,b | 1 2 | [{a=1, b=2}]
            regex | pattern=^(?P<n>\\d)(?P<x>x)? | 1x\\n2 | [{n=1, x=x}, {n=2}]
            ip/addr | | 7: bond0.10@bond0: <UP,LOWER_UP> mtu 9000\\n inet 192.0.2.1/24 brd 192.0.2.255 \\n | name=bond0.10, up=true, parent=bond0, mtu=9000, addresses=[{address=192.0.2.1, prefix=24}]
            lspci | | 2a:00.0 0302: 1ed5:0400\\n | address=0000:2a:00.0, kind=0302, class_code=0302, vendor_id=1ed5, device_id=0400, display=true
            lspci | | 2a:00.0 3D controller: Some Vendor Device 03aa\\n | device_id=03aa, display=true
            show_gids | | mlx5_0 1 0 fe80:0000:0000:0000:0000:0000:0000:0001 v1\\n | version=v1}
            sysfs/infiniband | | d/ports/1/state:4: ACTIVE\\nd/ports/2/state:2: INIT\\nd/device/net/e1\\nd/device/net/e1/dev_port:1\\nend | port=1, up=true, state=ACTIVE, netdevs=[]}, {device=d, port=2, up=false, state=INIT, netdevs=[e1]}
            mthreads-gmi/table | | ~0 S80 |00000000:01:00.0 |N/A N/A(N/A)\\nProcesses:\\n0 12 my job <1MiB\\n----------~ | gpus=[{index=0, model=S80, address=0000:01:00.0}], process_state=listed, processes=[{gpu=0, pid=12, name=my job, used_mib=1}]
            mccl-tests | | # size count type time algbw busbw #wrong timestamp\\n8 2 float 1.0 2.0 3.0 1e+06 2026-01-01 10:00:00\\n | busbw=3.0, check=1e+06, wrong=1000000.0
            mccl-tests | | # size count type time algbw busbw #wrong i_min i_max\\n8 2 float 1.0 2.0 3.0 0 7 9\\n | busbw=3.0, check=0
            mccl-tests | | # size count type time algbw busbw error\\n8 2 float 1.0 2.0 3.0 2e+00*\\n | wrong=2.0
            """)
    void readsItsFacts(String parser, String option, String text, String expected) throws UnreadableException {
        assertThat(facts(parser, option, text)).contains(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            json | {"a": 1} trailing
            json | [1, null]
            table | A B\\n1
            sysfs/pci | 0000:2a:00.0/vendor:0x1ed5
            ibdev2netdev | mlx5_0 port 1 ==> bond0 (Up)\\nmlx5_1 port 1 ==> bo
            mthreads-gmi/list | GPU 99999999999999999999 : S (UUID : 0)
            """)
    void refusesWhatIsIncompleteOrMalformed(String parser, String text) {
        assertThatThrownBy(() -> facts(parser, null, text)).isInstanceOf(UnreadableException.class);
    }

    @Test
    void noToolsParserReadsProseOrNothing() {
        for (String parser : Parsers.names()) {
            String option = parser.equals("regex") ? "pattern=(?P<n>\\d)" : null;
            assertThatThrownBy(() -> facts(parser, option, " \n")).as(parser).isInstanceOf(UnreadableException.class);
            if (!Set.of("lines", "table").contains(parser)) {
                assertThatThrownBy(() -> facts(parser, option, "not a tool's output\n"))
                        .as(parser)
                        .isInstanceOf(UnreadableException.class);
            }
        }
    }
}
