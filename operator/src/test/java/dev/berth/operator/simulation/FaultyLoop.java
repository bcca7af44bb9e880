package dev.berth.operator.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.operator.loop.ApiFailure;
import dev.berth.operator.loop.Loop;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The loop of one operator process, whose requests are delayed, lost, repeated, or applied without an answer. */
final class FaultyLoop implements Loop {
    static final int LONGEST_DELAY_MILLIS = 1500;

    private static final ApiFailure NO_ANSWER = new ApiFailure(0, "no answer");

    private final VirtualTime time;
    private final BooleanSupplier fault;
    private final Map<String, Instant> busyUntil = new HashMap<>();
    private Duration serviceTime = Duration.ZERO;
    private boolean crashed;
    private boolean requestsAllowed = true;

    FaultyLoop(VirtualTime time, BooleanSupplier fault) {
        this.time = time;
        this.fault = fault;
    }

    void limitEachFlowToOneRequestIn(Duration interval) {
        serviceTime = interval;
    }

    void allowRequests(boolean allowed) {
        requestsAllowed = allowed;
    }

    /** Requests that are on their way still arrive. */
    void crash() {
        crashed = true;
    }

    @Override
    public Instant now() {
        return time.now();
    }

    @Override
    public Duration inTouchFor() {
        return Duration.between(Instant.EPOCH, now());
    }

    @Override
    public void post(Runnable task) {
        at(now(), task);
    }

    @Override
    public Timer at(Instant when, Runnable task) {
        return time.at(when, () -> {
            if (!crashed) {
                task.run();
            }
        })::run;
    }

    @Override
    public <T> void call(String flow, Supplier<T> request, Consumer<T> onSuccess, Consumer<ApiFailure> onFailure) {
        assertThat(requestsAllowed).as("only the leader makes requests").isTrue();
        // As in the real loop, a flow's requests queue behind each other, and not behind those of other flows.
        Instant turn =
                serviceTime.isZero() ? now() : Collections.max(List.of(now(), busyUntil.getOrDefault(flow, now())));
        busyUntil.put(flow, turn.plus(serviceTime));
        time.at(turn.plus(Duration.between(now(), time.sometimeWithin(delay()))), () -> {
            Runnable lost = () -> onFailure.accept(NO_ANSWER);
            Runnable answer = fault.getAsBoolean() ? lost : serve(request, onSuccess, onFailure);
            if (fault.getAsBoolean()) {
                // The HTTP client sends a request again when its answer is lost.
                answer = time.chance(0.5) ? lost : serve(request, onSuccess, onFailure);
            }
            at(time.sometimeWithin(delay()), answer);
        });
    }

    int delay() {
        return fault.getAsBoolean() ? LONGEST_DELAY_MILLIS : 20;
    }

    private static <T> Runnable serve(Supplier<T> request, Consumer<T> onSuccess, Consumer<ApiFailure> onFailure) {
        try {
            T answer = request.get();
            return () -> onSuccess.accept(answer);
        } catch (ApiServerError refusal) {
            return () -> onFailure.accept(refusal.failure());
        }
    }
}
