package checkrun.inventory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import checkrun.input.BadInputException;
import checkrun.input.Problems;
import checkrun.input.Source;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InventoryTest {
    private final Problems problems = new Problems();

    private Inventory read(String text) {
        return Inventory.read(new Source("hosts", null, text, ""), problems);
    }

    private List<String> hosts(String text) throws BadInputException {
        Inventory inventory = read(text);
        problems.throwIfAny();
        return inventory.hosts().stream()
                .map(host -> host.name() + " " + host.user() + " " + host.address() + " " + host.port())
                .toList();
    }

    @Test
    void readsEachFormOfALine() throws BadInputException {
        assertThat(hosts("# nodes\r\n\r\n a slots=8  # first\r\nroot@b:62216\tnote='x # y'\n[::1]:2200\nfe80::1\n"))
                .containsExactly("a null a null", "b root b 62216", "::1 null ::1 2200", "fe80::1 null fe80::1 null");
    }

    @Test
    void namesKeepUserAndPortOnlyWhereTheyWouldCollide() throws BadInputException {
        assertThat(hosts("u@a:1\nu@a:2\nu@b:3\nu@b:3\n")).containsExactly("u@a:1 u a 1", "u@a:2 u a 2", "b u b 3");
    }

    @Test
    void readsAnsibleYaml() throws BadInputException {
        assertThat(hosts("""
                ---
                all:
                  vars: {ansible_user: ops, ansible_port: 62216}
                  hosts:
                    a: {ansible_host: 192.0.2.1}
                gpus:
                  vars: {ansible_user: root}
                  hosts:
                    b: {ansible_port: "22"}
                    a:
                """)).containsExactly("a root 192.0.2.1 62216", "b root b 22");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            ~# nobody~           | lists no hosts
            all: {hosts: }       | lists no hosts
            all: {host: {a: }}   | did you mean 'hosts'?
            all: {hosts: [a]}    | must be names with values
            a b                  | hosts:1:3: expected name=value
            a note='x            | hosts:1:8: this quote is not closed
            a:70000              | from 1 to 65535
            a slots=0            | slots must be
            -oProxyCommand=x     | is not [user@]host[:port]
            gpu[01-04]           | list each host
            a slots=4\\na slots=8 | also on line 1, with other variables
            """)
    void aMistakeIsNamed(String text, String message) {
        assertThatThrownBy(() -> hosts(text.replace("\\n", "\n"))).hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"a1 | a1", "b1,a1 | a1 b1", "a* | a1 a2", "a?,!a1 | a2", "!a* | b1", "all | a1 a2 b1"})
    void aLimitKeepsTheInventorysOrder(String limit, String names) {
        assertThat(read("a1\na2\nb1\n").limit(limit, problems)).map(Host::name).containsExactly(names.split(" "));
    }
}
