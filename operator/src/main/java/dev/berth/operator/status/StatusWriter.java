package dev.berth.operator.status;

import dev.berth.api.Job;
import dev.berth.api.JobStatus;
import dev.berth.operator.cluster.ApiServerClient;
import dev.berth.operator.cluster.FlowKeys;
import dev.berth.operator.loop.Loop;
import dev.berth.operator.loop.ReconcileTrigger;
import dev.berth.operator.loop.RetryingCall;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Writes one Job's status: starts and ends at once, and the status of a waiting job through the {@link StatusWriteQueue}. */
public final class StatusWriter {
    private static final Logger LOG = Logger.getLogger(StatusWriter.class);

    /** Each write carries all attempts, so a wide array's would otherwise keep the operator busy. */
    private static final Duration PAUSE_PER_ATTEMPT = Duration.ofMillis(1);

    private static final int MOST_PAUSES = 1000;

    private record Write(Job base, JobStatus status, Consumer<Job> onWritten) {}

    private final Loop loop;
    private final ApiServerClient api;
    private final ReconcileTrigger trigger;
    private final StatusWriteQueue queue;
    private final Runnable onFailure;
    private final RetryingCall call;
    private @Nullable Write next;
    private Instant lastWrite = Instant.EPOCH;
    private Duration pause = Duration.ZERO;

    public StatusWriter(
            Loop loop,
            ApiServerClient api,
            ReconcileTrigger trigger,
            StatusWriteQueue queue,
            Job job,
            Runnable onFailure) {
        this.loop = loop;
        this.api = api;
        this.trigger = trigger;
        this.queue = queue;
        this.onFailure = onFailure;
        // A flow of its own keeps the status from queueing behind the pods of a wide array.
        this.call = new RetryingCall(loop, trigger, FlowKeys.of(job) + "/status");
    }

    public boolean underWay() {
        return call.underWay();
    }

    /** How many writes in a row have failed. */
    public int failures() {
        return call.failures();
    }

    /** Whether a write may be made. If not, the trigger runs when one may. */
    public boolean ready() {
        boolean clockWasSetBack = loop.now().isBefore(lastWrite);
        return call.ready() && (clockWasSetBack || trigger.reached(lastWrite.plus(pause)));
    }

    /** Drops a write that waits in the queue, as it is out of date. */
    public void cancel() {
        next = null;
    }

    /** Call only when {@link #ready}. The status of a job that only waits is not urgent. */
    public void write(Job base, JobStatus status, boolean urgent, Consumer<Job> onWritten) {
        next = new Write(base, status, onWritten);
        if (urgent) {
            send(() -> {});
        } else {
            queue.add(this, base, status);
        }
    }

    /** Makes the write that waits, and says whether there was one. */
    boolean send(Runnable afterwards) {
        Write write = next;
        next = null;
        if (write == null || !call.ready()) {
            return false;
        }
        Runnable done = () -> {
            lastWrite = loop.now();
            pause = PAUSE_PER_ATTEMPT.multipliedBy(
                    Math.max(0, Math.min(MOST_PAUSES, liveAttempts(write.status()) - 1)));
            afterwards.run();
        };
        call.run(
                () -> api.writeStatus(write.base(), write.status()),
                written -> {
                    done.run();
                    write.onWritten().accept(written);
                },
                failure -> {
                    done.run();
                    if (!failure.conflict() && !failure.notFound()) {
                        LOG.warnf(
                                "Could not write the status of job %d: %s",
                                write.status().id(), failure.message());
                        onFailure.run();
                    }
                });
        return true;
    }

    private static long liveAttempts(JobStatus status) {
        return status.attempts().stream()
                .filter(attempt -> attempt.endedAt() == null)
                .count();
    }
}
