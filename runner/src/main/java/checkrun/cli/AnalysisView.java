package checkrun.cli;

import checkrun.profiling.Analysis;
import checkrun.profiling.capture.Journal;
import checkrun.profiling.file.JsonFile;
import checkrun.profiling.output.Results;
import checkrun.profiling.page.Page;
import checkrun.profiling.verdict.Cost;
import checkrun.profiling.verdict.Verdict;
import checkrun.text.Printable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Prints an analysis: its progress and warnings to stderr, and its outcome to stdout. */
final class AnalysisView implements Journal {
    private static final int MESSAGES = 12;
    private static final int FINDINGS = 16;
    private static final int FILES = 8;

    private final Console console;
    private final long interval;
    private final List<String> warnings = new ArrayList<>();
    private long due;
    private int messages;
    private boolean drawn;

    AnalysisView(Console console) {
        this.console = console;
        interval = console.errIsTerminal() ? 200_000_000L : 3_000_000_000L;
        due = System.nanoTime() + interval;
    }

    @Override
    public synchronized void progress(String work, int done, int total) {
        if (done < total && total > 1 && System.nanoTime() - due >= 0) {
            due = System.nanoTime() + interval;
            erase();
            drawn = console.errIsTerminal();
            console.err().print(work + ": " + done + " of " + total + (drawn ? "" : "\n"));
        }
    }

    @Override
    public synchronized void warn(String message) {
        warnings.add(message);
        say("warning: " + message);
    }

    @Override
    public synchronized void skip(String message) {
        say("left out: " + message);
    }

    private void say(String message) {
        erase();
        if (++messages <= MESSAGES) {
            console.complain(Printable.line(message));
        }
    }

    private void erase() {
        if (drawn) {
            console.err().print("\r\u001b[K");
            drawn = false;
        }
    }

    synchronized void finish() {
        erase();
        if (messages > MESSAGES) {
            console.complain("and " + (messages - MESSAGES) + " more warnings");
        }
    }

    void show(Analysis.Outcome outcome, boolean json) {
        finish();
        Verdict verdict = outcome.verdict();
        if (verdict != null && json) {
            Map<String, @Nullable Object> document = verdict.json();
            document.put("warnings", warnings);
            document.put(
                    "page",
                    outcome.files().stream()
                            .filter(file -> file.endsWith(Page.FILE))
                            .map(Path::toString)
                            .findFirst()
                            .orElse(null));
            console.out().println(JsonFile.indented(document));
            return;
        }
        if (verdict != null) {
            show(verdict);
        }
        if (outcome.tables().isEmpty() && outcome.files().stream().allMatch(file -> file.endsWith(Results.DATABASE))) {
            print("The analysis found no rows, so it wrote no table.");
            return;
        }
        outcome.files().stream()
                .limit(FILES)
                .forEach(file -> print((file.endsWith(Page.FILE) ? "Open  " : "Wrote ")
                        + file
                        + (file.endsWith(Results.DATABASE) && verdict == null
                                ? ": " + String.join(", ", outcome.tables())
                                : "")));
        if (outcome.files().size() > FILES) {
            print("and " + (outcome.files().size() - FILES) + " more files");
        }
    }

    private void show(Verdict verdict) {
        print(verdict.headline());
        print("Read " + verdict.basis() + ".");
        verdict.stragglers().stream()
                .limit(FINDINGS)
                .forEach(each -> finding(each.title(), each.cost(), each.evidence(), each.next()));
        verdict.links().stream()
                .limit(FINDINGS)
                .forEach(each -> finding(each.title(), each.cost(), each.evidence(), each.next()));
        print("");
        if (Math.max(verdict.stragglers().size(), verdict.links().size()) > FINDINGS) {
            print("The page and --json have the rest.");
        }
        verdict.gaps().forEach(gap -> print("Incomplete: " + gap));
        verdict.notes().forEach(note -> print("Note: " + note));
    }

    private void finding(String title, Cost cost, List<String> evidence, String next) {
        print("");
        print("SLOW " + title);
        print("  costs " + cost.words());
        evidence.forEach(line -> print("  - " + line));
        print("  next: " + next);
    }

    private void print(String line) {
        console.out().println(Printable.line(line));
    }
}
