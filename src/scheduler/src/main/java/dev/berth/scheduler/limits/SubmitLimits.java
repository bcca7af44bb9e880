package dev.berth.scheduler.limits;

import dev.berth.scheduler.JobRequest;
import dev.berth.scheduler.ScopeLimits;
import dev.berth.scheduler.WaitReason;
import dev.berth.scheduler.fairshare.Association;
import dev.berth.scheduler.fairshare.DecayedUsage;
import dev.berth.scheduler.policy.SitePolicy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Limits on submitted jobs. A job that exists cannot be refused, so those beyond a limit wait, and move up by ID. */
public final class SubmitLimits {
    /**
     * A job that waits or runs.
     *
     * @param count how many jobs it counts for: 1, or its array tasks
     * @param begun whether any of it has started, after which it is never held back
     */
    private record Entry(JobRequest request, int count, boolean begun) {
        static Entry of(JobRequest request, int waiting, int running, boolean hadBegun) {
            boolean array = request.array() != null;
            return new Entry(request, array ? Math.max(1, waiting + running) : 1, running > 0 || (array && hadBegun));
        }
    }

    /** The jobs on either side of one limit. Of those that have not begun, the lower IDs are within it. */
    private static final class Cutoff {
        final NavigableSet<Long> within = new TreeSet<>();
        final NavigableSet<Long> beyond = new TreeSet<>();
        long countWithin;
    }

    private final SitePolicy site;
    private final DecayedUsage usage;
    private final LimitTracker limitTracker;
    private final Map<Long, Entry> live = new HashMap<>();
    private final Map<Long, List<LimitCounter>> countersByJob = new HashMap<>();
    private final Map<LimitCounter, Cutoff> cutoffs = new HashMap<>();
    private final NavigableSet<Long> moved = new TreeSet<>();
    private long policySeen = -1;

    public SubmitLimits(SitePolicy site, DecayedUsage usage, LimitTracker limitTracker) {
        this.site = site;
        this.usage = usage;
        this.limitTracker = limitTracker;
    }

    /** Counts a job that waits or runs. */
    public void add(JobRequest request) {
        Entry old = live.get(request.id());
        put(old == null ? new Entry(request, 1, false) : new Entry(request, old.count(), old.begun()));
    }

    /** Follows the array tasks of a job that was added. */
    public void count(long job, int waiting, int running) {
        Entry old = live.get(job);
        if (old != null) {
            put(Entry.of(old.request(), waiting, running, old.begun()));
        }
    }

    public void remove(long job) {
        List<LimitCounter> left = leave(job);
        live.remove(job);
        moved.remove(job);
        left.forEach(this::moveUp);
    }

    public @Nullable WaitReason check(long job) {
        for (LimitCounter counter : countersByJob.getOrDefault(job, List.of())) {
            if (!cutoff(counter).within.contains(job)) {
                return counter.tooManySubmitted(entry(job).count());
            }
        }
        return null;
    }

    /** The limit that a request would be beyond if it replaced the job of its ID. */
    public @Nullable WaitReason checkIfSubmitted(JobRequest request, int waiting, int running) {
        followPolicy();
        Entry old = live.get(request.id());
        Entry entry = Entry.of(request, waiting, running, old != null && old.begun());
        for (LimitCounter counter : entry.begun() ? List.<LimitCounter>of() : countersOf(request)) {
            Cutoff cutoff = cutoff(counter);
            long behind = cutoff.within.tailSet(request.id()).stream()
                    .filter(job -> job == request.id() || !entry(job).begun())
                    .mapToLong(job -> entry(job).count())
                    .sum();
            if (cutoff.beyond.lower(request.id()) != null
                    || cutoff.countWithin - behind + entry.count() > counter.mostSubmitted()) {
                return counter.tooManySubmitted(entry.count());
            }
        }
        return null;
    }

    /** Follows any change of policy, and returns the jobs that crossed a limit, either way, since the last call. */
    public List<Long> takeMoved() {
        followPolicy();
        List<Long> taken = List.copyOf(moved);
        moved.clear();
        return taken;
    }

    private void followPolicy() {
        if (policySeen != site.version()) {
            policySeen = site.version();
            moved.addAll(countersByJob.keySet());
            cutoffs.clear();
            countersByJob.clear();
            live.values().forEach(this::enter);
            moved.addAll(countersByJob.keySet());
        }
    }

    private void put(Entry entry) {
        long job = entry.request().id();
        if (!entry.equals(live.get(job))) {
            List<LimitCounter> left = leave(job);
            live.put(job, entry);
            enter(entry);
            left.forEach(this::moveUp);
        }
    }

    private void enter(Entry entry) {
        JobRequest request = entry.request();
        // A job that is held counts among the users of the fair-share tree too.
        usage.association(request.account(), request.user());
        for (LimitCounter counter : countersOf(request)) {
            countersByJob
                    .computeIfAbsent(request.id(), job -> new ArrayList<>())
                    .add(counter);
            // An array that can never pass stands on neither side, and so in nobody's way.
            if (!entry.begun() && entry.count() > counter.mostSubmitted()) {
                continue;
            }
            Cutoff cutoff = cutoff(counter);
            if (!entry.begun() && cutoff.beyond.lower(request.id()) != null) {
                cutoff.beyond.add(request.id());
            } else {
                cutoff.within.add(request.id());
                cutoff.countWithin += entry.count();
                moveDown(counter);
            }
        }
    }

    private List<LimitCounter> countersOf(JobRequest request) {
        Association owner = usage.peek(request.account(), request.user());
        String qos = site.qosName(request.account(), request.qos());
        return limitTracker.counters(owner, qos, request.partitions().get(0).partition()).stream()
                .filter(counter -> counter.mostSubmitted() != ScopeLimits.NO_LIMIT)
                .toList();
    }

    private List<LimitCounter> leave(long job) {
        List<LimitCounter> counters = Objects.requireNonNullElse(countersByJob.remove(job), List.of());
        for (LimitCounter counter : counters) {
            Cutoff cutoff = cutoff(counter);
            cutoff.beyond.remove(job);
            cutoff.countWithin -= cutoff.within.remove(job) ? entry(job).count() : 0;
        }
        return counters;
    }

    private void moveDown(LimitCounter counter) {
        Cutoff cutoff = cutoff(counter);
        for (Iterator<Long> newest = cutoff.within.descendingIterator();
                cutoff.countWithin > counter.mostSubmitted() && newest.hasNext(); ) {
            long job = newest.next();
            if (!entry(job).begun()) {
                newest.remove();
                cutoff.countWithin -= entry(job).count();
                cutoff.beyond.add(job);
                moved.add(job);
            }
        }
    }

    private void moveUp(LimitCounter counter) {
        Cutoff cutoff = cutoff(counter);
        while (!cutoff.beyond.isEmpty()
                && cutoff.countWithin + entry(cutoff.beyond.first()).count() <= counter.mostSubmitted()) {
            long job = Objects.requireNonNull(cutoff.beyond.pollFirst());
            cutoff.within.add(job);
            cutoff.countWithin += entry(job).count();
            moved.add(job);
        }
    }

    private Entry entry(long job) {
        return Objects.requireNonNull(live.get(job));
    }

    private Cutoff cutoff(LimitCounter counter) {
        return cutoffs.computeIfAbsent(counter, key -> new Cutoff());
    }
}
