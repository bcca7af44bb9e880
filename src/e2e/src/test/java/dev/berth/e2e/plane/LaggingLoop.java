package dev.berth.e2e.plane;

import dev.berth.operator.loop.ApiFailure;
import dev.berth.operator.loop.Loop;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Holds up whoever posts to it, which makes a watch lag. A watch needs no more of a loop. */
final class LaggingLoop implements Loop {
    private static final long LAG_MILLIS = 400;

    @Override
    public void post(Runnable task) {
        CompletableFuture.runAsync(task, CompletableFuture.delayedExecutor(LAG_MILLIS, TimeUnit.MILLISECONDS))
                .join();
    }

    @Override
    public Instant now() {
        throw new UnsupportedOperationException();
    }

    @Override
    public Duration inTouchFor() {
        throw new UnsupportedOperationException();
    }

    @Override
    public Timer at(Instant when, Runnable task) {
        throw new UnsupportedOperationException();
    }

    @Override
    public <T> void call(String flow, Supplier<T> request, Consumer<T> onSuccess, Consumer<ApiFailure> onFailure) {
        throw new UnsupportedOperationException();
    }
}
