package checkrun;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("checkrun");

    @ParameterizedTest
    @CsvSource({
        "checks, ''",
        "profiling, ''",
        "text, ''",
        "record, ''",
        "input, text",
        "expression, text checks",
        "transport, text",
        "inventory, text input",
        "playbook, text input expression checks",
        "plan, text input expression playbook inventory",
        "shell, text input transport",
        "simulation, text input expression inventory transport",
        "engine, text input expression checks playbook inventory plan transport shell record culprit",
        "culprit, record",
        "scheduler, text input inventory transport record engine",
        "baseline, text input record",
        "preflight, text input inventory playbook plan transport record engine",
        "waiver, text input inventory record",
        "history, text input expression inventory playbook plan record engine culprit",
        "author, text input expression checks playbook",
        "language, input record",
        "notify, text input record",
        "report, preflight text input expression record baseline language notify"
    })
    void dataFlowsOneWay(String layer, String allowed) {
        Set<String> open = new HashSet<>(List.of((layer + " " + allowed).strip().split(" ")));
        noClasses()
                .that()
                .resideInAPackage("checkrun." + layer + "..")
                .should()
                .dependOnClassesThat(describe(
                        "are in another layer than " + open,
                        type -> type.getPackageName().startsWith("checkrun.")
                                && !open.contains(type.getPackageName().split("\\.")[1])))
                .check(CLASSES);
    }

    @Test
    void noLayersDependOnEachOther() {
        slices().matching("checkrun.(*)..").should().beFreeOfCycles().check(CLASSES);
        slices().matching("checkrun.profiling.(*)..").should().beFreeOfCycles().check(CLASSES);
    }

    @ParameterizedTest
    @CsvSource({
        "com.jcraft, transport.ssh",
        "dev.cel, expression",
        "org.yaml, input",
        "freemarker, report",
        "picocli, cli",
        "org.sqlite, profiling.file",
        "java.sql, profiling.file",
        "org.dhatim, profiling.output",
        "org.apache.commons.compress, history"
    })
    void librariesStayInOnePackage(String library, String home) {
        noClasses()
                .that()
                .resideOutsideOfPackage("checkrun." + home + "..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library + "..")
                .check(CLASSES);
    }

    @Test
    void onlyTheCommandLinePrintsOrExits() {
        noClasses()
                .that()
                .resideOutsideOfPackage("checkrun.cli")
                .should()
                .accessField(System.class, "out")
                .orShould()
                .accessField(System.class, "err")
                .orShould()
                .callMethod(System.class, "exit", int.class)
                .check(CLASSES);
    }

    @Test
    void onlyTransportsStartProcessesOrOpenSockets() {
        noClasses()
                .that()
                .resideOutsideOfPackages("checkrun.transport..", "checkrun.simulation", "checkrun.preflight.meeting")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(ProcessBuilder.class, Process.class, java.net.Socket.class)
                .check(CLASSES);
    }

    @Test
    void parsersDoNoInputOrOutput() {
        noClasses()
                .that()
                .resideInAPackage("checkrun.checks..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.io..", "java.nio.file..", "java.net..")
                .check(CLASSES);
    }
}
