package dev.berth.scheduler.queue;

import dev.berth.scheduler.Partition;
import dev.berth.scheduler.fairshare.Association;
import dev.berth.scheduler.fairshare.DecayedUsage;
import dev.berth.scheduler.fairshare.FairTree;
import dev.berth.scheduler.running.RunningJobs;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * Keeps a {@link PriorityBoost} from becoming a way to gain share: an owner is boosted only up to its share among the
 * owners that wait. It counts what is held and used, never jobs or what they ask for, so splitting or understating
 * changes nothing.
 */
final class BoostEligibility {
    /** Covers rounding, so that equal owners are all within their share. */
    private static final double TOLERANCE = 1 + 1e-9;

    /** Owners that compete, the part that each is due, and what they have used together. */
    private record Competitors(Map<Association, Double> portions, double used) {
        static Competitors of(List<Association> owners, FairTree fairTree) {
            return owners.size() < 2
                    ? new Competitors(Map.of(), 0)
                    : new Competitors(
                            fairTree.portions(owners),
                            owners.stream().mapToDouble(Association::usage).sum());
        }

        boolean isWithinShare(Association owner, double part, double whole) {
            Double portion = portions.get(owner);
            return portion == null || part <= whole * portion * TOLERANCE;
        }

        boolean usedWithinShare(Association owner) {
            return isWithinShare(owner, owner.usage(), used);
        }
    }

    private final DecayedUsage usage;
    private final RunningJobs running;
    private final PriorityCalculator priorities;
    private final Competitors waiting;
    private final Competitors lasting;
    private double usedByAll = Double.NaN;
    private double usedLatelyByAll = Double.NaN;

    BoostEligibility(
            Collection<AssociationQueue> ownerQueues,
            double lastingSince,
            PriorityCalculator priorities,
            FairTree fairTree,
            DecayedUsage usage,
            RunningJobs running) {
        this.usage = usage;
        this.running = running;
        this.priorities = priorities;
        var all = new ArrayList<Association>();
        var forLong = new ArrayList<Association>();
        for (AssociationQueue ownerQueue : priorities.weighsFairShare() ? ownerQueues : List.<AssociationQueue>of()) {
            all.add(ownerQueue.owner);
            if (ownerQueue.owner.waitingSince() <= lastingSince) {
                forLong.add(ownerQueue.owner);
            }
        }
        waiting = Competitors.of(all, fairTree);
        lasting = Competitors.of(forLong, fairTree);
    }

    boolean usedWithinShare(Association owner) {
        return waiting.usedWithinShare(owner);
    }

    boolean holdsWithinShare(Association owner, Partition partition) {
        double held = running.billingOf(owner, partition.name());
        return held == 0 || waiting.isWithinShare(owner, held, priorities.billingRateOfAll(partition));
    }

    /** Whether what it takes now is clearly at the cost of others. */
    boolean isOverShare(Association owner, Partition partition) {
        return !isWithinLastingShare(owner) || (!usedWithinShare(owner) && !holdsWithinShare(owner, partition));
    }

    /** Short of a lasting overload this is loose, as boosting overdue jobs is what bounds a heavy user's wait. */
    boolean allowsOverdue(Association owner) {
        return isWithinLastingShare(owner) && (usedWithinShare(owner) || usedAtMost(owner, 0.5));
    }

    /** Against all usage, as holding an owner back helps nobody while most goes to owners without a backlog. */
    private boolean isWithinLastingShare(Association owner) {
        Double portion = lasting.portions().get(owner);
        return portion == null || usedAtMost(owner, portion * TOLERANCE);
    }

    /** An owner that has lately had under half of that part passes too, or it could get nothing for weeks. */
    private boolean usedAtMost(Association owner, double partOfAll) {
        if (Double.isNaN(usedByAll)) {
            usedByAll = usage.total(Association::usage);
            usedLatelyByAll = usage.total(Association::recentUsage);
        }
        return owner.usage() <= partOfAll * usedByAll
                || (usedLatelyByAll > 0 && owner.recentUsage() <= partOfAll * usedLatelyByAll / 2);
    }
}
