package dev.berth.e2e.scenarios;

import dev.berth.operator.loop.ApiFailure;
import dev.berth.operator.loop.Loop;
import dev.berth.operator.loop.ThreadLoop;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The operator's real loop, with a count of what it still has to do. */
final class CountingLoop implements Loop, AutoCloseable {
    private static final int CONCURRENT_REQUESTS = 8;

    private final ThreadLoop loop;
    private final AtomicInteger unfinished = new AtomicInteger();
    private final Map<Object, Instant> timers = new HashMap<>();

    CountingLoop(Clock clock) {
        loop = new ThreadLoop(clock, CONCURRENT_REQUESTS, () -> {});
        loop.start();
    }

    <T> T ask(Supplier<T> question) {
        return loop.ask(question).orTimeout(1, TimeUnit.MINUTES).join();
    }

    /** When it next has work, unless news comes. Ask this on the loop. */
    Instant nextWork() {
        return unfinished.get() > 0
                ? now()
                : timers.values().stream().min(Comparator.naturalOrder()).orElse(Instant.MAX);
    }

    @Override
    public Instant now() {
        return loop.now();
    }

    @Override
    public Duration inTouchFor() {
        return loop.inTouchFor();
    }

    @Override
    public void post(Runnable task) {
        unfinished.incrementAndGet();
        loop.post(() -> finish(task));
    }

    @Override
    public Timer at(Instant when, Runnable task) {
        Object key = new Object();
        timers.put(key, when);
        Timer timer = loop.at(when, () -> {
            timers.remove(key);
            task.run();
        });
        return () -> {
            timers.remove(key);
            timer.cancel();
        };
    }

    @Override
    public <T> void call(String flow, Supplier<T> request, Consumer<T> onSuccess, Consumer<ApiFailure> onFailure) {
        unfinished.incrementAndGet();
        loop.call(
                flow,
                request,
                answer -> finish(() -> onSuccess.accept(answer)),
                failure -> finish(() -> onFailure.accept(failure)));
    }

    @Override
    public void close() {
        loop.close();
    }

    private void finish(Runnable task) {
        unfinished.decrementAndGet();
        task.run();
    }
}
