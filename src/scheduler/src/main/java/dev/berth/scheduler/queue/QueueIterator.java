package dev.berth.scheduler.queue;

import static java.util.Objects.requireNonNull;

import dev.berth.scheduler.PodProfile;
import dev.berth.scheduler.fairshare.Association;
import dev.berth.scheduler.placement.FeasibleNodes;
import dev.berth.scheduler.queue.PolicyVerdict.Terms;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Goes through equivalence classes in the order of their first jobs, doing only as much sorting as is read. It is a
 * heap of owners, each a heap of classes, so a change in fair-share rearranges only the outer one.
 */
public final class QueueIterator {
    /** A job whose turn it is. */
    public record Turn(EquivalenceClass jobClass, Terms terms, WaitingJob job) {
        public FeasibleNodes feasible() {
            return terms.feasible();
        }

        public ShapeBucket bucket() {
            return jobClass.bucket();
        }

        /** Whether tiers, QOS, partition priority and nice put it no lower than another. */
        public boolean isLevelWithOrAbove(Turn other) {
            QueueRank own = QueueRank.of(terms, job);
            QueueRank theirs = QueueRank.of(other.terms, other.job);
            return own.band() == theirs.band() ? own.priority() >= theirs.priority() : own.band() > theirs.band();
        }

        public List<PodProfile> pods() {
            return job.request().podsIn(jobClass.bucket().partition());
        }
    }

    private record Entry(Turn turn, QueueRank rank) implements Comparable<Entry> {
        @Override
        public int compareTo(Entry other) {
            int order = rank.compareTo(other.rank);
            return order != 0 ? order : Integer.compare(preference(), other.preference());
        }

        private int preference() {
            return turn.job().jobClasses().indexOf(turn.jobClass());
        }
    }

    /** One owner's classes. Fair-share adds nothing to a boosted job's priority, so those have their own heap. */
    private static final class Group {
        final Association owner;
        final PriorityQueue<Entry> plain = new PriorityQueue<>();
        final PriorityQueue<Entry> boosted = new PriorityQueue<>();
        /** While the group is unopened, this bounds the rank of its classes. */
        final QueueRank bound;

        Collection<EquivalenceClass> unopened;
        QueueRank rank;
        boolean isExact;
        PriorityQueue<Entry> leading = plain;

        Group(Association owner, Collection<EquivalenceClass> unopened, QueueRank bound) {
            this.owner = owner;
            this.unopened = unopened;
            this.bound = bound;
            rank = bound;
        }

        boolean isEmpty() {
            return unopened.isEmpty() && plain.isEmpty() && boosted.isEmpty();
        }

        void rank(double fairShare, boolean exact) {
            isExact = exact;
            if (!unopened.isEmpty()) {
                rank = bound.withFairShare(fairShare);
                return;
            }
            QueueRank ofPlain = first(plain, fairShare);
            QueueRank ofBoosted = first(boosted, fairShare);
            boolean boostedLeads = ofBoosted.compareTo(ofPlain) < 0;
            leading = boostedLeads ? boosted : plain;
            rank = boostedLeads ? ofBoosted : ofPlain;
        }

        private static QueueRank first(PriorityQueue<Entry> entries, double fairShare) {
            return entries.isEmpty() ? QueueRank.LAST : entries.element().rank().withFairShare(fairShare);
        }
    }

    private final PriorityCalculator priorities;
    private final PriorityBoost boost;
    private final long now;
    private final PriorityQueue<Group> groups = new PriorityQueue<>((a, b) -> a.rank.compareTo(b.rank));
    /** Groups that are out of the heap until their rank is worked out again. */
    private final List<Group> unsorted = new ArrayList<>();

    private @Nullable Group current;
    private int classesRead;

    QueueIterator(PriorityCalculator priorities, PriorityBoost boost, long now) {
        this.priorities = priorities;
        this.boost = boost;
        this.now = now;
    }

    void add(Association owner, Collection<EquivalenceClass> jobClasses, AssociationQueue.UpperBound upperBound) {
        long longestWait = now - upperBound.rank().eligibleTime();
        double urgency = boost.mostUrgency(owner, upperBound.shortestRun(), longestWait);
        if (urgency > 0 || !boost.dropsTheRest()) {
            unsorted.add(new Group(owner, jobClasses, raise(upperBound.rank(), urgency)));
        }
    }

    /** The next turn, or null at the end. Its class does not come up again unless it is put back. */
    public @Nullable Turn next() {
        for (Group group = nextGroup(); group != null; group = nextGroup()) {
            if (!group.unopened.isEmpty()) {
                for (EquivalenceClass jobClass : group.unopened) {
                    enter(group, jobClass, jobClass.jobs.first());
                }
                group.unopened = List.of();
                continue;
            }
            Entry entry = group.leading.remove();
            Turn turn = entry.turn();
            if (!turn.jobClass().jobs.contains(turn.job())) {
                // It started from its class in another partition.
                putBackAfter(turn);
            } else if (entry.rank().isBoosted() && urgency(turn) < entry.rank().urgency()) {
                // What its owner has started since has used up its share.
                putBack(turn);
            } else {
                return turn;
            }
        }
        return null;
    }

    /** Lets the class of the latest turn come up again, with the same job if that is still waiting. */
    public void putBack(Turn turn) {
        enter(requireNonNull(current), turn.jobClass(), turn.jobClass().jobs.ceiling(turn.job()));
    }

    /** Lets the class of the latest turn come up again, with its next job. */
    public void putBackAfter(Turn turn) {
        enter(requireNonNull(current), turn.jobClass(), turn.jobClass().jobs.higher(turn.job()));
    }

    /** How often it has looked at a class, which is what it has cost. */
    public int classesRead() {
        return classesRead;
    }

    public void fairShareChanged() {
        unsorted.addAll(groups);
        groups.clear();
    }

    private @Nullable Group nextGroup() {
        if (current != null && !current.isEmpty()) {
            unsorted.add(current);
        }
        for (Group group : unsorted) {
            group.rank(priorities.mostFairShare(), false);
            groups.add(group);
        }
        unsorted.clear();
        for (current = groups.poll(); current != null && hangsOnFairShare(current); current = groups.poll()) {
            current.rank(priorities.fairShare(current.owner), true);
            groups.add(current);
        }
        return current;
    }

    /** Fair-share takes a walk over all users, so each group is given the most until its real value matters. */
    private boolean hangsOnFairShare(Group first) {
        Group second = groups.peek();
        if (first.isExact) {
            return false;
        }
        return first.rank.isBoosted()
                ? second != null && second.rank.urgency() == first.rank.urgency()
                : second != null || !first.boosted.isEmpty();
    }

    private void enter(Group group, EquivalenceClass jobClass, @Nullable WaitingJob job) {
        classesRead++;
        if (job != null && jobClass.verdict() instanceof Terms terms) {
            var turn = new Turn(jobClass, terms, job);
            QueueRank rank = raise(QueueRank.of(terms, job), urgency(turn));
            if (rank.isBoosted() || !boost.dropsTheRest()) {
                (rank.isBoosted() ? group.boosted : group.plain).add(new Entry(turn, rank));
            }
        }
    }

    private double urgency(Turn turn) {
        return boost.urgency(turn, now - turn.job().eligibleTime());
    }

    private QueueRank raise(QueueRank fixed, double urgency) {
        return fixed.plus(urgency > 0 ? priorities.mostEarned() : priorities.age(fixed.eligibleTime(), now), urgency);
    }
}
