package checkrun.cli;

import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags of every command that runs a playbook on hosts. */
final class RunOptions {
    @Mixin
    InventoryOptions where = new InventoryOptions();

    @Mixin
    PlanOptions what = new PlanOptions();

    @Option(
            names = "--forks",
            paramLabel = "N",
            description = "Work on this many hosts or pairs at once (default: 64).")
    int forks = 64;

    @Option(names = "--dry-run", description = "Print every command, and touch no host.")
    boolean dryRun;

    @Mixin
    SshOptions ssh = new SshOptions();

    @Option(
            names = {"-b", "--become"},
            description = "Run everything as root, through sudo.")
    boolean become;

    @Option(
            names = {"-K", "--ask-become-pass"},
            description = "Ask for the sudo password; CHECKRUN_BECOME_PASSWORD gives it without asking.")
    boolean askBecomePass;

    @Mixin
    ContainerOptions containers = new ContainerOptions();

    @Mixin
    SchedulerOptions scheduler = new SchedulerOptions();

    @Mixin
    GateOptions gate = new GateOptions();

    @Mixin
    ReportOptions out = new ReportOptions();
}
