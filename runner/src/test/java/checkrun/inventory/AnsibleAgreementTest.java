package checkrun.inventory;

import static org.assertj.core.api.Assertions.assertThat;

import checkrun.Needs;
import checkrun.cli.Cli;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Our reading of Ansible's forms against that of the real ansible-inventory. */
class AnsibleAgreementTest {
    private static final String INI = """
            loose v=own
            [rack_b]
            gpu[008:011:2] v=line n=3 text="two words"
            db-[a:b].example:2200
            [rack_a]
            gpu008 late=yes
            gpu[009:010] ansible_host=192.0.2.9 ansible_user=ops
            db-a.example
            [rack_a:vars]
            w = a
            quoted="x y"
            ansible_group_priority=5
            [rack_b:vars]
            w=b
            from_file=inventory
            ansible_port=2022
            [hall:children]
            rack_a
            rack_b
            [hall:vars]
            w=hall
            only=hall
            [all:vars]
            v=all
            jinja={{ other }}
            """;
    private static final String YAML = """
            all:
              vars: {v: all, list: [1, two], map: {a: 1}}
              hosts: {loose: {v: own}}
              children:
                hall:
                  vars: {w: hall, only: hall}
                  children:
                    rack_b: {hosts: {"gpu[008:010]": {n: 3}}, vars: {w: b, from_file: inventory}}
                    rack_a:
            rack_a:
              hosts: {gpu008: {n: 4}, "db-a.example:2200": }
              vars: {w: a, jinja: "{{ other }}"}
            single:
              hosts: gpu009
            """;

    @ParameterizedTest
    @ValueSource(strings = {"hosts.ini", "hosts.yml"})
    void hostsGroupsAndVariablesAgree(String name, @TempDir Path folder) throws IOException {
        Cli cli = new Cli(folder);
        String file = cli.file(name, name.endsWith("ini") ? INI : YAML);
        cli.file("group_vars/all.yml", "from_file: all\nshared: all");
        cli.file("group_vars/rack_a/1.yaml", "shared: first\nn: 9");
        cli.file("group_vars/rack_a/2", "shared: second");
        cli.file("group_vars/rack_a/2.bak", "shared: backup");
        cli.file("group_vars/ungrouped.json", "{\"alone\": true}");
        cli.file("group_vars/hall.yml", "---\n# nothing yet\n");
        cli.file("host_vars/gpu010", "n: 10\nansible_port: 62216");
        ProcessBuilder builder = new ProcessBuilder(Needs.program("ansible-inventory"), "-i", file, "--list")
                .directory(folder.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().putAll(Map.of("HOME", folder.toString(), "LC_ALL", "C.UTF-8"));
        JsonNode theirs = new ObjectMapper().readTree(builder.start().getInputStream());

        JsonNode ours =
                cli.run("inventory", "-i", file, "-o", "json").exits(0).json().get("hosts");
        assertThat(ours.findValuesAsText("name"))
                .containsExactlyInAnyOrderElementsOf(theirs.at("/_meta/hostvars")::fieldNames);
        for (JsonNode host : ours) {
            String hostName = host.get("name").asText();
            Map<String, JsonNode> vars = new TreeMap<>();
            host.get("vars").forEachEntry(vars::put);
            if (host.hasNonNull("port")) {
                vars.put("ansible_port", host.get("port"));
            }
            Map<String, JsonNode> expected = new TreeMap<>();
            theirs.at("/_meta/hostvars").get(hostName).forEachEntry(expected::put);
            assertThat(vars).as(hostName).isEqualTo(expected);
            assertThat(host.get("groups").valueStream().map(JsonNode::asText))
                    .as(hostName)
                    .containsExactlyElementsOf(theirs.propertyStream()
                            .map(Map.Entry::getKey)
                            .filter(group -> !group.matches("all|ungrouped") && holds(theirs, group, hostName))
                            .sorted()
                            .toList());
        }
    }

    private static boolean holds(JsonNode inventory, String group, String host) {
        return inventory
                        .path(group)
                        .path("hosts")
                        .valueStream()
                        .anyMatch(member -> member.asText().equals(host))
                || inventory
                        .path(group)
                        .path("children")
                        .valueStream()
                        .anyMatch(child -> holds(inventory, child.asText(), host));
    }
}
