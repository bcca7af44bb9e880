package dev.berth.operator.loop;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jboss.logging.Logger;

/** The loop as it runs in production. */
public final class ThreadLoop implements Loop, AutoCloseable {
    private static final Logger LOG = Logger.getLogger(ThreadLoop.class);

    /** The longest sleep, so that timers follow a clock that jumps. */
    private static final Duration TICK = Duration.ofMillis(100);

    private static final Duration STUCK = Duration.ofMinutes(2);
    private static final Duration LAST_REQUESTS = Duration.ofSeconds(2);
    private static final int REQUESTS_PER_FLOW = 8;

    /** Holds requests back. */
    public interface Gate {
        void await() throws InterruptedException;

        /** Zero while it is shut. */
        default Duration openFor() {
            return ChronoUnit.YEARS.getDuration();
        }
    }

    private record Due(Instant when, long order, Runnable task) {}

    private final Clock clock;
    private final Gate gate;
    private final ThreadPoolExecutor requests;
    private final FairQueue unsent = new FairQueue(REQUESTS_PER_FLOW);
    private final Thread thread = new Thread(this::run, "berth-loop");
    private final BlockingQueue<Runnable> posted = new LinkedBlockingQueue<>();
    private final TreeSet<Due> timers =
            new TreeSet<>(Comparator.comparing(Due::when).thenComparingLong(Due::order));
    private long timersSet;
    private volatile long lastTurnNanos = System.nanoTime();

    public ThreadLoop(Clock clock, int concurrentRequests, Gate gate) {
        this.gate = gate;
        this.clock = clock;
        this.requests = new ThreadPoolExecutor(
                concurrentRequests,
                concurrentRequests,
                0,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                task -> new Thread(task, "berth-request"),
                new ThreadPoolExecutor.DiscardPolicy());
    }

    public void start() {
        thread.start();
    }

    public boolean turning() {
        return thread.isAlive() && System.nanoTime() - lastTurnNanos < STUCK.toNanos();
    }

    /** Asks a question of the loop's state from another thread. */
    public <T> CompletableFuture<T> ask(Supplier<T> question) {
        return CompletableFuture.supplyAsync(question, this::post);
    }

    @Override
    public Instant now() {
        return clock.instant();
    }

    @Override
    public Duration inTouchFor() {
        return gate.openFor();
    }

    @Override
    public void post(Runnable task) {
        posted.add(task);
    }

    @Override
    public Timer at(Instant when, Runnable task) {
        Due due = new Due(when, timersSet++, task);
        timers.add(due);
        return () -> timers.remove(due);
    }

    @Override
    public <T> void call(String flow, Supplier<T> request, Consumer<T> onSuccess, Consumer<ApiFailure> onFailure) {
        unsent.add(new FairQueue.Request(flow, () -> {
            try {
                gate.await();
                T answer = request.get();
                post(() -> onSuccess.accept(answer));
            } catch (RuntimeException error) {
                post(() -> onFailure.accept(ApiFailure.of(error)));
            } catch (InterruptedException closed) {
                Thread.currentThread().interrupt();
            }
        }));
        requests.execute(this::sendNext);
    }

    private void sendNext() {
        unsent.take().ifPresent(request -> {
            try {
                request.send().run();
            } finally {
                unsent.done(request);
                // Its flow may have a request that had to wait for this one.
                requests.execute(this::sendNext);
            }
        });
    }

    private void run() {
        try {
            while (!thread.isInterrupted()) {
                turn();
                lastTurnNanos = System.nanoTime();
            }
        } catch (InterruptedException closed) {
            thread.interrupt();
        }
    }

    /** Takes all waiting events before the timers, so that one scheduling pass serves a whole burst. */
    private void turn() throws InterruptedException {
        List<Runnable> batch = new ArrayList<>();
        Optional.ofNullable(posted.poll(patience().toNanos(), TimeUnit.NANOSECONDS))
                .ifPresent(batch::add);
        posted.drainTo(batch);
        batch.forEach(ThreadLoop::runAlone);
        Instant now = now();
        while (!timers.isEmpty() && !timers.first().when().isAfter(now)) {
            Due due = timers.first();
            timers.remove(due);
            runAlone(due.task());
        }
    }

    private Duration patience() {
        Due next = timers.isEmpty() ? null : timers.first();
        Instant now = now();
        return next == null || next.when().isAfter(now.plus(TICK)) ? TICK : Duration.between(now, next.when());
    }

    /** One odd object must not stop the others. */
    private static void runAlone(Runnable task) {
        try {
            task.run();
        } catch (RuntimeException error) {
            LOG.error("A change could not be handled", error);
        }
    }

    /** Drops the requests that wait, and gives those under way a moment to end before the next leader begins. */
    @Override
    public void close() {
        thread.interrupt();
        requests.shutdown();
        requests.getQueue().clear();
        if (!Uninterruptibles.awaitTerminationUninterruptibly(requests, LAST_REQUESTS)) {
            requests.shutdownNow();
        }
    }
}
