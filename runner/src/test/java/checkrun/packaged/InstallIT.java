package checkrun.packaged;

import static org.assertj.core.api.Assertions.assertThat;

import checkrun.Needs;
import checkrun.cli.Ran;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The product as it is installed, read-only, for a user without a home. */
class InstallIT {
    @TempDir
    Path folder;

    private Ran shell(String script) {
        return Started.run(folder, "sh", "-ec", script, "sh", Needs.CHECKOUT.toString())
                .exits(0);
    }

    private void demoAndWrapperRun(String path) {
        shell("chmod a+rx .; mkdir -p tmp; chmod 1777 tmp");
        String asStranger =
                "$([ $(id -u) != 0 ] || echo setpriv --reuid=65534 --regid=65534 --clear-groups) env -i HOME=/nonexistent TMPDIR=$PWD/tmp PATH="
                        + path;
        assertThat(shell(asStranger + " checkrun play preflight.yaml -i demo.yaml")
                        .out())
                .contains("READY (simulated)");
        assertThat(shell(asStranger + " checkrun preflight --skip-occupancy -- echo ran")
                        .out())
                .isEqualTo("ran\n");
    }

    @Test
    void fromTheTarballs() {
        shell(
                "\"$1/packaging/build\" out >names; for n in 1 2; do mkdir $n; tar -C $n --strip-components=1 -xzf \"$(sed -n ${n}p names)\"; done");
        demoAndWrapperRun("$PWD/1/bin:" + Path.of(System.getProperty("java.home"), "bin") + ":/usr/bin:/bin");
        // A java that only fails shows that the tarball's own is used.
        shell("mkdir nojava; ln -s /bin/false nojava/java");
        demoAndWrapperRun("$PWD/2/bin:$PWD/nojava:/usr/bin:/bin");
        assertThat(shell(
                                "printf 'hostname,\\261\\270\\327\\242\\na,x\\n' >gbk.csv; 2/runtime/bin/java -jar 2/lib/checkrun.jar inventory -i gbk.csv -o json")
                        .out())
                .contains("\"a\"");
        assertThat(shell("cat 1/share/man/man1/checkrun.1").out())
                .contains(".SS \\&checkrun gpu health", "\\-\\-batch_detect");
        assertThat(shell(
                                "bash -c '. 1/share/bash-completion/completions/checkrun; COMP_LINE=\"checkrun play --dry\"; COMP_WORDS=($COMP_LINE); COMP_CWORD=2; _complete_checkrun 2>/dev/null; echo ${COMPREPLY[*]}'")
                        .out())
                .isEqualTo("--dry-run\n");
    }

    @Test
    void fromAGitUrl() {
        Needs.program("mvn");
        // The working tree, since that is what is under test.
        shell("""
            mkdir origin; git -C "$1" ls-files -zco --exclude-standard | tar -C "$1" --null --ignore-failed-read -T - -c | tar -C origin -x
            git -C origin init -q; git -C origin add .; git -C origin -c user.name=test -c user.email=test@localhost commit -qm copy
            git clone -q "file://$PWD/origin" clone; clone/packaging/install "my prefix"; rm -rf clone origin
            """);
        assertThat(folder.resolve("my prefix/share/man/man1/checkrun.1")).isRegularFile();
        demoAndWrapperRun(
                "\"$PWD/my prefix/bin\":" + Path.of(System.getProperty("java.home"), "bin") + ":/usr/bin:/bin");
    }

    @Test
    void theLauncherLaunchesNoSubcommand() {
        List<String> commands = Started.run(folder, Started.LAUNCHER, "--help")
                .exits(0)
                .out()
                .split("Commands:\n")[1]
                .lines()
                .filter(line -> line.matches("  \\S.*"))
                .map(line -> line.strip().split(" ")[0])
                .toList();
        assertThat(commands).contains("play", "preflight");
        assertThat(shell("sed -n '/^case ${1/,/^esac/p' \"$1/checkrun\"").out().split("[\\s|)]+"))
                .containsAll(commands);
    }
}
