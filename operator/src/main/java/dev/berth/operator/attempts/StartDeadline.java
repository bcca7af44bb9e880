package dev.berth.operator.attempts;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.berth.api.EndReason;
import dev.berth.api.JobState;
import dev.berth.api.Outcome;
import dev.berth.operator.loop.ReconcileTrigger;
import dev.berth.slurm.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Knows what holds up an attempt's start, and when to give up on it. */
public final class StartDeadline {

    /** How long the default scheduler may refuse a pod before other nodes are tried. */
    private static final Duration SCHEDULER_PATIENCE = Duration.ofSeconds(15);

    private final ReconcileTrigger trigger;
    private final Duration allowed;
    private @Nullable Instant began;
    private Optional<Outcome> obstacle = Optional.empty();
    private Instant obstacleSince = Instant.EPOCH;

    public StartDeadline(ReconcileTrigger trigger, Instant began, Duration allowed) {
        this.trigger = trigger;
        this.began = began;
        this.allowed = allowed;
    }

    /** The time does not count while the attempt waits for its job's other attempts. */
    void pause() {
        began = null;
    }

    /** After a pause, the attempt has its whole time again. */
    void resume(Instant now) {
        began = requireNonNullElse(began, now);
    }

    public Optional<Outcome> obstacle() {
        return obstacle;
    }

    /** Notes the present obstacle, and says whether it has changed. */
    public boolean note(Optional<Outcome> present, Instant now) {
        Optional<Outcome> before = obstacle;
        obstacle = present;
        if (!obstacle.map(Outcome::reason).equals(before.map(Outcome::reason))) {
            obstacleSince = now;
        }
        return !obstacle.equals(before);
    }

    /** The outcome of an attempt that the default scheduler keeps refusing, if it should try other nodes. */
    public Optional<Outcome> unschedulable(BooleanSupplier movable) {
        return obstacle.filter(cause -> cause.is(EndReason.UNSCHEDULABLE)
                && movable.getAsBoolean()
                && trigger.reached(obstacleSince.plus(SCHEDULER_PATIENCE)));
    }

    /** The outcome of an attempt whose time is up while this pod has yet to start. */
    public Optional<Outcome> missedBy(String pod, String node) {
        if (began == null || !trigger.reached(began.plus(allowed))) {
            return Optional.empty();
        }
        return Optional.of(obstacle.map(cause -> cause.state() == JobState.NODE_FAIL
                        ? timeout(requireNonNull(cause.message()), requireNonNull(cause.node()))
                        : cause)
                .orElseGet(() -> timeout(
                        "Pod %s did not start within %s; see its events.".formatted(pod, Durations.format(allowed)),
                        node)));
    }

    private static Outcome timeout(String message, String node) {
        return EndReason.START_TIMEOUT.outcome(message).blaming(node);
    }
}
