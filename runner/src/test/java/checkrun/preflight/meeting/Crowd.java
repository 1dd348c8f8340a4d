package checkrun.preflight.meeting;

import static java.util.stream.Collectors.toMap;

import checkrun.engine.Ballot;
import checkrun.preflight.job.Job;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/** For lab/timings: so many members meet on loopback, each with a dozen facts to compare. The master comes last. */
final class Crowd {
    private Crowd() {}

    public static void main(String[] arguments) throws Exception {
        int size = Integer.parseInt(arguments[0]);
        Meeting.Settings settings;
        try (ServerSocket free = new ServerSocket(0)) {
            settings = new Meeting.Settings(free.getLocalPort(), "token", Duration.ofSeconds(60));
        }
        Map<String, String> values = IntStream.range(0, 8).boxed().collect(toMap(n -> "mlx5_" + n, n -> "28.39.1002"));
        List<Ballot> ballots = IntStream.range(0, 12)
                .mapToObj(n -> new Ballot("same-" + n, "fact", "model", "H100", values, null, false, false, null))
                .toList();
        ExecutorService threads = Executors.newCachedThreadPool();
        List<Future<Decision>> members = new ArrayList<>();
        for (int rank = size - 1; rank >= 0; rank--) {
            Job job = new Job(size, size, rank, "127.0.0.1", 1, "", 8, "", "", null);
            Report own = new Report("", job.size(), rank, "node" + rank, List.of(), ballots);
            members.add(threads.submit(() -> Meeting.attend(job, own, settings, System.err::println)));
        }
        threads.shutdown();
        for (Future<Decision> member : members) {
            if (!member.get().equals(new Decision(true, size, List.of(), 0))) {
                throw new AssertionError(member.get());
            }
        }
    }
}
