package checkrun.cli;

import static java.util.Objects.requireNonNullElse;

import checkrun.input.Position;
import checkrun.input.Problems;
import checkrun.input.Source;
import checkrun.language.Language;
import checkrun.notify.Delivery;
import checkrun.notify.Destination;
import checkrun.record.Json;
import checkrun.record.RunRecord;
import checkrun.report.Account;
import checkrun.report.ConsoleReport;
import checkrun.report.Format;
import checkrun.report.Notice;
import checkrun.report.ReportFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Takes a finished run to the reports, standard output and the chat services. */
record Publication(
        Console console,
        ReportOptions flags,
        Language language,
        List<ReportFile> files,
        Format.Settings settings,
        List<Destination> destinations) {
    /** @param withFacts whether the table lists what the checks show */
    String summary(Account account, boolean withFacts) {
        boolean colour = console.outIsTerminal() && console.allowsColour();
        return flags.output == Output.JSON
                ? Json.pretty(account.verdict())
                : ConsoleReport.render(
                        account, new ConsoleReport.Style(colour, flags.verbose, withFacts || flags.verbose));
    }

    Account account(RunRecord record) {
        return Account.of(record, language);
    }

    /** Returns whether every report was written. A failed delivery does not count. */
    boolean publish(Account account, Function<Account, String> summary) {
        boolean written = true;
        for (ReportFile file : files) {
            written &= write(file, account);
        }
        if (files.stream().allMatch(file -> file.path() != null)) {
            console.out().print(summary.apply(account));
        }
        if (!destinations.isEmpty()) {
            Delivery.send(destinations, Notice.of(account)).forEach(failure -> console.complain("warning: " + failure));
        }
        return written;
    }

    private boolean write(ReportFile file, Account account) {
        try {
            String text = file.format().render(account, settings);
            if (file.path() == null) {
                console.out().print(text);
            } else {
                file.write(text);
            }
            return true;
        } catch (IOException | UncheckedIOException e) {
            console.complain("checkrun: cannot write " + requireNonNullElse(file.path(), "the report") + ": "
                    + Source.reason(e));
            return false;
        }
    }

    /** No report may take the place of a file that the run reads. */
    void protect(Stream<Path> inputs, Problems problems) {
        Stream.concat(inputs, Stream.ofNullable(flags.template))
                .forEach(input -> files.stream()
                        .map(ReportFile::path)
                        .filter(path -> path != null && isSame(path, input))
                        .forEach(path -> problems.error(
                                Position.of("--report"), path + " is an input of this run; choose another name")));
    }

    static boolean isSame(Path one, Path other) {
        try {
            return Files.isRegularFile(one) && Files.isSameFile(one, other);
        } catch (IOException e) {
            return false;
        }
    }
}
