package dev.berth.operator.queueing;

import dev.berth.api.Berth;
import dev.berth.api.Job;
import dev.berth.operator.engine.SchedulerBridge;
import dev.berth.scheduler.JobRequest;
import dev.berth.scheduler.Reason;
import dev.berth.scheduler.WaitReason;
import java.time.Instant;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Asks what a new job that is held back would meet once released, so that a mistake in it shows at submission and not days
 * later. A job that passes is not asked about again.
 */
final class HeldJobPrecheck {
    private static final Set<Reason> MISTAKES =
            Set.of(Reason.BAD_CONSTRAINTS, Reason.INVALID_QOS, Reason.QOS_NOT_ALLOWED, Reason.ACCOUNT_NOT_ALLOWED);

    private final SchedulerBridge scheduler;
    private final boolean testOnly;
    private final @Nullable Instant notBefore;
    private @Nullable JobRequest released;
    private int tasks;
    private boolean passed;
    private @Nullable WaitReason testResult;

    HeldJobPrecheck(SchedulerBridge scheduler, Job job) {
        this.scheduler = scheduler;
        this.testOnly = job.getMetadata().getAnnotations().containsKey(Berth.TEST_ONLY_ANNOTATION);
        this.notBefore = job.getSpec().notBefore();
        this.passed = job.getStatus() != null;
    }

    /** Takes the job's request, which it changes. */
    void prepare(JobRequest.Builder request, int waitingTasks) {
        released = passed ? null : request.hold(null).notBefore(null).build();
        tasks = waitingTasks;
    }

    /** The reason to show, given the engine's. */
    WaitReason amend(WaitReason why, Instant now) {
        if (testResult != null) {
            return testResult;
        }
        passed |= !why.reason().isDeferral();
        if (passed || released == null) {
            return why;
        }
        WaitReason then = scheduler.explainIfSubmitted(released, tasks).orElse(why);
        if (isMistake(then)) {
            return then;
        }
        if (testOnly) {
            Instant earliest = Objects.requireNonNullElse(notBefore, now);
            testResult = scheduler
                    .forecastIfSubmitted(released, tasks, now)
                    .map(forecast -> TestOnlyAnswer.of(why.reason(), forecast, now, earliest))
                    .orElseGet(() -> new WaitReason(why.reason(), then.message()));
            return testResult;
        }
        passed = true;
        return why;
    }

    private static boolean isMistake(WaitReason why) {
        return MISTAKES.contains(why.reason())
                || why.reason().kind() == Reason.Kind.SUBMIT_LIMIT
                || (why.reason() == Reason.RESERVATION && why.expectedStart() == null);
    }
}
