package dev.berth.operator.queueing;

import dev.berth.operator.loop.Loop;
import dev.berth.operator.loop.ReconcileTrigger;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Keeps the reasons of waiting jobs current. Those that changed or hold a reservation are looked at after each pass,
 * and the rest a slice at a time, so that a long queue never delays a start.
 */
public final class ReasonRefresher {
    private static final int SLICE = 500;
    private static final Duration BETWEEN_SLICES = Duration.ofMillis(250);

    private final ReconcileTrigger trigger;
    private final Set<JobQueueing> soon = new LinkedHashSet<>();
    private final Set<JobQueueing> waiting = new LinkedHashSet<>();
    private int unswept;
    private boolean passDue;

    public ReasonRefresher(Loop loop) {
        this.trigger = new ReconcileTrigger(loop, this::sweep);
    }

    /** The engine's answers are out of date until the next pass. */
    public void beforePass() {
        passDue = true;
    }

    public void afterPass(Stream<JobQueueing> reserved) {
        passDue = false;
        reserved.filter(job -> !soon.contains(job)).forEach(JobQueueing::refreshReason);
        unswept = waiting.size();
        refreshChanged();
    }

    void follow(JobQueueing job) {
        waiting.add(job);
        if (passDue) {
            soon.add(job);
        } else {
            job.refreshReason();
        }
    }

    void forget(JobQueueing job) {
        waiting.remove(job);
        soon.remove(job);
    }

    /** After a takeover all jobs have changed, so the loop gets a turn between slices. */
    private void refreshChanged() {
        List<JobQueueing> slice = soon.stream().limit(SLICE).toList();
        slice.forEach(soon::remove);
        slice.forEach(JobQueueing::refreshReason);
        trigger.runWithin(soon.isEmpty() ? BETWEEN_SLICES : Duration.ofMillis(1));
    }

    private void sweep() {
        if (!soon.isEmpty() && !passDue) {
            refreshChanged();
            return;
        }
        List<JobQueueing> slice =
                waiting.stream().limit(Math.min(SLICE, unswept)).toList();
        for (JobQueueing job : slice) {
            waiting.remove(job);
            follow(job);
        }
        unswept = slice.size() < SLICE ? 0 : unswept - SLICE;
        if (unswept > 0) {
            trigger.runWithin(BETWEEN_SLICES);
        }
    }
}
