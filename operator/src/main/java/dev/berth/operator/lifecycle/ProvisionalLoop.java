package dev.berth.operator.lifecycle;

import dev.berth.operator.loop.ApiFailure;
import dev.berth.operator.loop.Loop;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** One prepared job's view of the loop. Until it is confirmed, it sends no request, and stops at the first one. */
final class ProvisionalLoop implements Loop {
    private static final ApiFailure NOT_LEADING =
            new ApiFailure(HttpURLConnection.HTTP_CONFLICT, "another replica leads");

    private enum State {
        PROVISIONAL,
        CONFIRMED,
        STOPPED
    }

    private final Loop inner;
    private State state = State.PROVISIONAL;

    /** A timer that is days away would keep a stopped job in memory until then. */
    private List<Timer> timers = new ArrayList<>(1);

    ProvisionalLoop(Loop inner) {
        this.inner = inner;
    }

    boolean stopped() {
        return state == State.STOPPED;
    }

    /** From now on it is the loop itself. */
    void confirm() {
        state = State.CONFIRMED;
        timers = List.of();
    }

    /** Nothing of the job runs any more. */
    void stop() {
        state = State.STOPPED;
        List.copyOf(timers).forEach(Timer::cancel);
    }

    @Override
    public Instant now() {
        return inner.now();
    }

    @Override
    public Duration inTouchFor() {
        return inner.inTouchFor();
    }

    @Override
    public void post(Runnable task) {
        inner.post(() -> {
            if (!stopped()) {
                task.run();
            }
        });
    }

    @Override
    public Timer at(Instant when, Runnable task) {
        return switch (state) {
            case PROVISIONAL -> new ListedTimer(when, task);
            case CONFIRMED -> inner.at(when, task);
            case STOPPED -> () -> {};
        };
    }

    @Override
    public <T> void call(String flow, Supplier<T> request, Consumer<T> onSuccess, Consumer<ApiFailure> onFailure) {
        if (state == State.CONFIRMED) {
            inner.call(flow, request, onSuccess, onFailure);
        } else {
            stop();
            // The queue of status writes is shared, and waits for each answer.
            inner.post(() -> onFailure.accept(NOT_LEADING));
        }
    }

    private final class ListedTimer implements Timer {
        private final Timer timer;

        ListedTimer(Instant when, Runnable task) {
            timer = inner.at(when, () -> {
                unlist();
                task.run();
            });
            timers.add(this);
        }

        @Override
        public void cancel() {
            unlist();
            timer.cancel();
        }

        private void unlist() {
            if (state != State.CONFIRMED) {
                timers.remove(this);
            }
        }
    }
}
