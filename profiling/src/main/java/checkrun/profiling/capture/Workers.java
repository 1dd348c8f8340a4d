package checkrun.profiling.capture;

import checkrun.profiling.file.ProfileException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Reads several files at once, and hands over the results in order. Only a few are held at a time. */
public record Workers(int threads, Journal journal) {
    public Workers atMost(long limit) {
        return new Workers((int) Math.max(1, Math.min(threads, limit)), journal);
    }

    /**
     * An item whose files are unusable is reported and left out.
     *
     * @param then runs on the calling thread
     * @return how many were read
     */
    public <I, T> int each(String work, List<I> items, Function<I, T> read, BiConsumer<I, T> then) {
        ExecutorService pool = Executors.newFixedThreadPool(threads, task -> {
            Thread thread = new Thread(task, "reader");
            thread.setDaemon(true);
            return thread;
        });
        try {
            Deque<Future<T>> pending = new ArrayDeque<>();
            int succeeded = 0;
            for (int done = 0; done < items.size(); done++) {
                while (pending.size() <= threads && done + pending.size() < items.size()) {
                    I next = items.get(done + pending.size());
                    pending.add(pool.submit(() -> read.apply(next)));
                }
                journal.progress(work, done, items.size());
                Optional<T> result = awaited(pending.remove());
                if (result.isPresent()) {
                    then.accept(items.get(done), result.get());
                    succeeded++;
                }
            }
            journal.progress(work, items.size(), items.size());
            return succeeded;
        } finally {
            pool.shutdownNow();
        }
    }

    private <T> Optional<T> awaited(Future<T> future) {
        try {
            return Optional.of(future.get());
        } catch (ExecutionException e) {
            if (e.getCause() instanceof ProfileException known && known.kind() == ProfileException.Kind.UNUSABLE) {
                journal.skip(known.getMessage());
                return Optional.empty();
            }
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
