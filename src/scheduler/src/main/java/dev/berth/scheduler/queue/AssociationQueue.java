package dev.berth.scheduler.queue;

import dev.berth.scheduler.fairshare.Association;
import dev.berth.scheduler.queue.PolicyVerdict.Terms;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The equivalence classes of one owner. */
final class AssociationQueue {
    /**
     * What none of its jobs beats, so that a pass need not look at them until its turn comes.
     *
     * @param shortestRun the least predicted run time
     */
    record UpperBound(QueueRank rank, double shortestRun) {}

    final Association owner;
    final Set<EquivalenceClass> jobClasses = new LinkedHashSet<>();

    private @Nullable UpperBound upperBound;
    private long boundVersion;

    AssociationQueue(Association owner) {
        this.owner = owner;
    }

    void changed() {
        upperBound = null;
    }

    UpperBound upperBound(long policyVersion) {
        long version = policyVersion + owner.runTimes().version();
        if (upperBound == null || boundVersion != version) {
            QueueRank best = QueueRank.LAST;
            double shortestRun = Double.MAX_VALUE;
            for (EquivalenceClass jobClass : jobClasses) {
                if (jobClass.verdict() instanceof Terms terms) {
                    best = best.bestOf(QueueRank.of(terms, jobClass.jobs.first()));
                    shortestRun = Math.min(
                            shortestRun, owner.runTimes().predict(terms.length().limit()));
                }
            }
            upperBound = new UpperBound(best, shortestRun);
            boundVersion = version;
        }
        return upperBound;
    }
}
