package checkrun.inventory;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import checkrun.cli.Cli;
import checkrun.cli.Ran;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InventoryTest {
    private static final String TWO_HOSTS = "a1 a1 - - 8; a2 a2 62216 root 4";

    @TempDir
    Path folder;

    private Cli cli;

    @BeforeEach
    void setUp() {
        cli = new Cli(folder);
    }

    private Ran read(String text, String... flags) {
        return cli.feed(
                text.replace("\\n", "\n").replace("\\t", "\t"),
                Stream.concat(Stream.of("inventory", "-i", "-", "-o", "json"), Stream.of(flags))
                        .toArray(String[]::new));
    }

    private static String hosts(Ran ran) {
        return ran.exits(0)
                .json()
                .get("hosts")
                .valueStream()
                .map(host -> Stream.of("/name", "/address", "/port", "/user", "/vars/slots")
                        .map(field ->
                                host.at(field).isValueNode() ? host.at(field).asText("-") : "-")
                        .collect(joining(" ")))
                .collect(joining("; "));
    }

    private static String names(Ran ran) {
        return ran.exits(0)
                .json()
                .get("hosts")
                .valueStream()
                .map(host -> host.get("name").asText())
                .collect(joining(" "));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "# nodes\r\n\r\n a1 slots=8  # first\r\nroot@a2:62216\tslots = 4 note='x # y'\r\na1",
                "a1 slots=8\rroot@a2:62216 slots=4\r",
                "＃ 节点\na1\u3000slots＝８\nroot＠a2：62216\u00A0slots=4\u200B",
                "; ini\n[gpus]\na1\na2:62216 ansible_user=root slots=4\n[more]\na2\n[gpus:vars]\nslots = 8  # cards",
                "all:\n  vars: {tags: [a, node, b], slots: 8}\n  hosts:\n    a1:\n    a2: {ansible_port: '62216', ansible_user: root, slots: 4}",
                "{\"all\": {\"hosts\": {\"a1\": {\"slots\": 8}, \"root@a2:62216\": {\"slots\": 4}}}}",
                "host,port,user,slots\na1,,,8\na2,62216,root,4\n",
                "Cluster A: nodes;;;\n\n\"Host Name\";SSH Port;USER;Slots\n;;;\n\"a1\";;;8.0\n# spare\n a2 ;62216.0;root;4;\na1;;;8",
                "集群清单\n序号\t主机名\t端口\t用户名\t卡数\t备注\n1\ta1\t\t\t８\t\"好，\n很好\"\n2\ta2\t62216\troot\t4\t\n合计\t\t\t\t12\n",
                "#,host,\"memory, GB; all\",port,user,slots\n#1,a1,80,,,8.00E+00\n#2,a2,80,6.2216E+04,root,4",
                "host,ip,slots\na1,,8\na2,root@a2:62216,4",
                "all:\n  hosts:\n    a1: {slots: 8, ansible_host: , ansible_user: ''}\n    a2: {slots: 4, ansible_ssh_port: 62216, ansible_port: 1, ansible_user: root}",
                "a1 slots=8\n[g]\nroot@a2:62216 slots=4\n[g:vars]\nansible_port=22\nansible_ssh_user=ops",
                "sep=|\nslots|node|port|user\n8|a1\nslots|node|port|user\n4|a2|62216|root"
            })
    void everyFormGivesTheSameHosts(String text) {
        assertThat(hosts(read(text))).isEqualTo(TWO_HOSTS);
    }

    @ParameterizedTest
    @CsvSource({"UTF-8, \uFEFF", "UTF-16LE, \uFEFF", "UTF-16BE, \uFEFF", "UTF-16LE, ''", "GBK, ''"})
    void everyEncodingGivesTheSameHosts(String encoding, String mark) throws IOException {
        String text = mark + "host,端口,用户,slots,rack\r\na1,,,8,机柜一\r\na2,62216,root,4,\r\n";
        Path file = Files.write(folder.resolve("hosts.csv"), text.getBytes(Charset.forName(encoding)));
        Ran ran = cli.run("inventory", "-i", file.toString(), "-o", "json");
        assertThat(hosts(ran)).isEqualTo(TWO_HOSTS);
        assertThat(ran.json().at("/hosts/0/vars/rack").asText()).isEqualTo("机柜一");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            g[008-010,020]           | g008 g009 g010 g020
            g[008:010] slots=8       | g008 g009 g010
            g[9-10]-[a:b]            | g9-a g9-b g10-a g10-b
            g[01:05:2], h；i、j      | g01 g03 g05 h i j
            u@a:1\\nu@a:2\\nu@b:3\\nu@B:3 | u@a:1 u@a:2 b
            [::1]:2200\\nfe80::[1-2]  | ::1 fe80::1 fe80::2
            GPU1\\nhost\\nb            | GPU1 host b
            g[1-2]\\nhost\\nb          | g1 g2 host b
            hostname\\na\\nb           | a b
            node\\na\\nhost\\nb         | node a host b
            IP\\n192.0.2.[1-2]        | 192.0.2.1 192.0.2.2
            """)
    void namesAreWrittenOut(String text, String names) {
        assertThat(names(read(text))).isEqualTo(names);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            host,ip\\na,192.0.2.1\\nb,192.0.2.1       | stdin:3:1: b has the address and port of a
            a\\nroot@a:22                            | one machine may answer for both
            [g]\\na ansible_host=x\\na ansible_host=y | a is also on line 2, with another ansible_host
            rack,host\\n#3,a\\n4,b                    | stdin:2:1: 'a' is left out
            a:8                                     | write slots=8
            a slots=8 port=62216                    | for the SSH port write host:port
            a ANSIBLE_USER=ops                      | did you mean 'ansible_user'?
            a ansible_ssh_common_args='-J gate'     | give a jump host with -J
            """)
    void whatMayReachAnotherMachineIsWarnedOf(String text, String warning) {
        assertThat(read(text).exits(0).err()).contains(warning);
    }

    @Test
    void anEmptyLimitFileNeverMeansEveryHost() {
        assertThat(read("a\nb", "-l", "@" + cli.file("retry", "# none") + ",!a")
                        .exits(2)
                        .err())
                .contains("leaves no hosts");
    }

    @Test
    void unsafeIsTextAndVaultIsAnErrorWhereItIsNeeded() {
        String vault = "!vault \"$ANSIBLE_VAULT;1.1;AES256\\n6162\"";
        String hosts = cli.file("h.yml", """
                all:
                  hosts: {a: {ansible_connection: local}}
                  vars: {text: !unsafe '{{ .Id }}', words: !unsafe ['{%% x'], locked: [%s]}
                """.formatted(vault));
        Ran ran =
                cli.run("play", cli.checks("- {id: c, run: 'echo {{ text }} {{ words }}'}"), "-i", hosts, "--dry-run");
        assertThat(ran.exits(0).out()).contains("echo '{{ .Id }}' '{% x'");
        assertThat(cli.play(cli.checks("- {id: c, run: 'true', env: {T: " + vault + "}}"))
                        .exits(2)
                        .err())
                .contains("cannot decrypt");
        String needing = cli.checks("- {id: c, run: 'echo {{ locked }}'}");
        assertThat(cli.play(needing, "-i", hosts).exits(2).err()).contains("'locked' is needed", "vault");
        assertThat(cli.play(needing, "-e", "@" + cli.file("e.yml", "locked: " + vault))
                        .exits(2)
                        .err())
                .contains("e.yml:1:9: checkrun cannot decrypt");
    }

    @Test
    void aListMayStandInTheFlagAndPasswordsAreNotShown() {
        assertThat(read("all: {hosts: {a: {db: [{password: hunter2}], secret_key: hunter2}}}")
                        .exits(0)
                        .out())
                .doesNotContain("hunter2");
        assertThat(cli.run("inventory", "-i", "g[01-02],root@[::1]:22").exits(0).out())
                .containsPattern("g02 +g02 +- +-")
                .containsPattern("::1 +22 +root")
                .endsWith("3 hosts\n");
        assertThat(read("a ansible_password=hunter2 v=1.10").exits(0).out())
                .doesNotContain("hunter2")
                .contains("\"1.10\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            ~# nobody~            | lists no hosts
            host,ip,port          | lists no hosts
            all: {hosts: }        | lists no hosts
            all: {host: {a: }}    | did you mean 'hosts'?
            all: {hosts: [a]}     | must be names with values
            a b                   | stdin:1:3: expected name=value
            a note='x             | stdin:1:8: this quote is not closed
            a:70000               | from 1 to 65535
            a slots=0             | slots must be
            -oProxyCommand=x      | is not [user@]host[:port]
            10.1                  | nor a whole address
            g[04-01]              | runs backwards
            g[1-010]              | padded differently
            g[1-x]                | is not a range
            a slots=4\\na slots=8  | stdin:2:3: a is also on line 1, with another slots
            a,root\\nb,root        | stdin:2:1: several lines with commas
            [g]\\na\\n[h:vars]\\nx=1 | stdin:3:1: there is no group 'h'
            [g]\\na\\n[g:var]       | did you mean 'vars'?
            [g:children]\\nh\\n[h:children]\\ng | among its own children
            host,port\\n\\n,22      | stdin:3:1: this row names no host
            host,port\\ng[1,3],22  | more cells than the header
            a,22\\nhost,port\\nb,22 | stdin:1:1: this looks like a host's row
            GPU1,22\\nhost,port,user\\nb,22 | stdin:1:1: this looks like a host's row
            host,port\\n#REF!,22\\nb,22 | stdin:2:1: '#REF!' is not
            host,ip\\na,10.1       | the address '10.1' is neither
            [g]\\na ansible_host=x\\nA ansible_host=y | with another ansible_host
            host,node\\na,b        | two columns mean 'name'
            host,port\\n"a,22      | a quote in this row is not closed
            g[0-999999999]        | limit of 100000 hosts
            a[1-999]b[1-999]      | limit of 100000 hosts
            a[1-60000]\\nb[1-60000] | limit of 100000 hosts
            """)
    void aMistakeIsNamed(String text, String message) {
        assertThat(read(text).exits(2).err()).contains(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            b01,a01       | a01 b01
            a*            | a01 a02
            a0?,!a01      | a02
            !left         | b01 ::1
            a[01-02]      | a01 a02
            a[01:02],!a[02,09] | a01
            left:&odd     | a01
            odd:!left     | b01
            192.0.2.7     | b01
            ::1           | ::1
            ungrouped     | ::1
            @FILE         | a02 b01
            all,!@FILE    | a01 ::1
            """)
    void aLimitKeepsTheInventorysOrder(String limit, String names) {
        String inventory = "[left]\na[01:02]\n[odd]\na01\nb01 ansible_host=192.0.2.7\n[ungrouped]\n::1";
        String file = cli.file("retry.txt", "# again\r\nb01 slots=8\r\na02\r\n");
        assertThat(names(read(inventory, "-l", limit.replace("FILE", file)))).isEqualTo(names);
    }
}
