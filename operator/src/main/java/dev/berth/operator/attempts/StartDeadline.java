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

/** Knows what holds up a gang's start, and when to give up on it. */
final class StartDeadline {

    /** The engine counts whole seconds, both for a start and for an end. */
    private static final Duration ROUNDING = Duration.ofSeconds(2);

    private final Gang gang;
    private final ReconcileTrigger trigger;

    private final Duration allowed;
    private @Nullable Instant began;
    private Optional<Outcome> obstacle = Optional.empty();
    private Instant obstacleSince = Instant.EPOCH;
    private @Nullable Instant startBy;

    StartDeadline(Gang gang, ReconcileTrigger trigger, Instant began, Duration allowed) {
        this.gang = gang;
        this.trigger = trigger;
        this.began = began;
        this.allowed = allowed;
    }

    /** The time does not count while the attempt waits for its job's other attempts. It then begins afresh. */
    void count(boolean counts, Instant now) {
        began = counts ? requireNonNullElse(began, now) : null;
    }

    void mustStartBy(Instant latest) {
        startBy = latest.plus(ROUNDING);
    }

    Optional<Outcome> obstacle() {
        return obstacle;
    }

    /** Says whether the obstacle has changed. The delay is what keeps the pods from being made. */
    boolean look(Optional<String> delay, Instant now) {
        Optional<Outcome> before = obstacle;
        obstacle = gang.obstacle().or(() -> delay.map(why -> Outcome.of(JobState.PENDING, "Starting", why)));
        if (!obstacle.map(Outcome::reason).equals(before.map(Outcome::reason))) {
            obstacleSince = now;
        }
        return !obstacle.equals(before);
    }

    /** The attempt's outcome, once it has waited long enough. A queued pod is expected to wait for room. */
    Optional<Outcome> observedOutcome(BooleanSupplier queued) {
        if (startBy != null && gang.members().noneMatch(GangMember::began) && trigger.reached(startBy)) {
            return Optional.of(EndReason.BACKFILL_MISSED.outcome(
                    "Its pods were too slow to start for it to end before a job that is ahead of it."));
        }
        boolean unschedulable =
                obstacle.filter(cause -> cause.is(EndReason.UNSCHEDULABLE)).isPresent();
        if (unschedulable
                && !queued.getAsBoolean()
                && trigger.reached(obstacleSince.plus(Attempt.SCHEDULER_PATIENCE))) {
            return obstacle;
        }
        return began != null && trigger.reached(began.plus(allowed))
                ? Optional.of(obstacle.map(StartDeadline::lasting).orElseGet(this::slowStart))
                : Optional.empty();
    }

    private static Outcome lasting(Outcome obstacle) {
        return obstacle.state() == JobState.NODE_FAIL
                ? EndReason.START_TIMEOUT
                        .outcome(requireNonNull(obstacle.message()))
                        .blaming(requireNonNull(obstacle.node()))
                : obstacle;
    }

    private Outcome slowStart() {
        GangMember slow =
                gang.members().filter(member -> !member.began()).findFirst().orElseThrow();
        return EndReason.START_TIMEOUT
                .outcome("Pod %s did not start within %s; see its events."
                        .formatted(slow.name, Durations.format(allowed)))
                .blaming(slow.node);
    }
}
