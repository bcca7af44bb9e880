package dev.berth.operator.loop;

import dev.berth.operator.memory.SharedValues;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Requests for one object: one at a time, with a growing pause after each failure. The owner's trigger runs when
 * another may be made, and the owner then decides afresh what to ask.
 */
public final class RetryingCall {
    private static final Duration FIRST_PAUSE = Duration.ofMillis(100);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(15);

    private final Loop loop;
    private final ReconcileTrigger owner;
    private final String flow;
    private boolean underWay;
    private int failures;
    private Instant notBefore = Instant.EPOCH;

    public RetryingCall(Loop loop, ReconcileTrigger owner, String flow) {
        this.loop = loop;
        this.owner = owner;
        this.flow = SharedValues.of(flow);
    }

    public boolean underWay() {
        return underWay;
    }

    /** How many requests in a row have failed. */
    public int failures() {
        return failures;
    }

    public boolean ready() {
        return !underWay && owner.reached(notBefore);
    }

    /** Makes the request, unless one is under way or a pause lasts. */
    public <T> void run(Supplier<T> request, Consumer<T> onSuccess, Consumer<ApiFailure> onFailure) {
        if (!ready()) {
            return;
        }
        underWay = true;
        loop.call(
                flow,
                request,
                answer -> {
                    failures = 0;
                    finish();
                    onSuccess.accept(answer);
                },
                failure -> {
                    Duration pause = FIRST_PAUSE.multipliedBy(1L << Math.min(failures++, 20));
                    notBefore = loop.now().plus(Collections.min(List.of(pause, LONGEST_PAUSE)));
                    finish();
                    onFailure.accept(failure);
                });
    }

    private void finish() {
        underWay = false;
        owner.wake();
    }
}
