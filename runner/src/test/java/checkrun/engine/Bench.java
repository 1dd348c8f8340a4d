package checkrun.engine;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import checkrun.cli.Cli;
import checkrun.cli.Ran;
import checkrun.input.Problems;
import checkrun.input.Source;
import checkrun.inventory.Inventory;
import checkrun.plan.ExtraVariables;
import checkrun.plan.Plan;
import checkrun.plan.Selection;
import checkrun.playbook.Check;
import checkrun.playbook.Playbook;
import checkrun.playbook.load.PlaybookLoader;
import checkrun.shell.Completion;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Judges given text by a check of preflight.yaml, as if a healthy simulated node had printed it. */
final class Bench {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Plan plan;
    private final Map<String, Object> facts = new HashMap<>();
    private final Map<String, String> outputs = new HashMap<>();

    /** Runs the playbook once on a node with these faults, to learn its facts and what its tools print. */
    Bench(String faults, String... variables) throws IOException {
        Problems problems = new Problems();
        Playbook playbook =
                PlaybookLoader.load(Source.builtIn("playbooks", "preflight").orElseThrow(), List.of(), problems);
        Inventory inventory = Inventory.ofThisMachine();
        Selection all = Selection.of(playbook, Selection.Flags.NONE, 1, problems);
        plan = Plan.make(
                new Plan.Inputs(
                        playbook,
                        true,
                        inventory,
                        inventory.hosts(),
                        ExtraVariables.read(List.of(variables), problems),
                        Map.of(),
                        all),
                problems);
        assertThat(problems.errorCount()).isZero();
        Cli cli = new Cli(Files.createTempDirectory(Path.of("target"), "bench").toAbsolutePath());
        Ran ran = cli.play("preflight.yaml", "-i", cli.simulated("a " + faults)).exits(0);
        for (String line : Files.readAllLines(ran.record().resolve("evidence.jsonl"))) {
            JsonNode evidence = JSON.readTree(line);
            String part = evidence.get("part").asText();
            if (!part.startsWith("before_load")) {
                String key = evidence.get("check").asText() + (part.equals("source 2") ? "#2" : "");
                outputs.put(key, evidence.get("stdout").asText());
                facts.putAll(judge(key, outputs.get(key), 0).registered);
            }
        }
    }

    /** @param key a check's id, with "#2" for its second source */
    String output(String key) {
        return requireNonNull(outputs.get(key), key);
    }

    Outcome judge(String key, String stdout, int code) {
        Check check = plan.playbook()
                .checks()
                .filter(c -> c.id().equals(key.replace("#2", "")))
                .findFirst()
                .orElseThrow();
        Subject subject = new Subject(plan.hosts().get(0), facts, Map.of(), Map.of(), "/tmp");
        CheckScope scopes = new CheckScope(check, subject, CheckScope.outer(plan, subject, null));
        Completion completion = new Completion(Completion.Ending.EXITED, code, stdout, "", false, List.of());
        return new Judge(check, scopes, check.action().sources().get(key.endsWith("#2") ? 1 : 0), completion)
                .judge(Duration.ofSeconds(1));
    }

    String status(String key, String stdout) {
        return judge(key, stdout, 0).status().label();
    }
}
