package dev.berth.operator.attempts;

import dev.berth.api.Outcome;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Lets only so many of one job's attempts take a step at a time. The others wait in order, and are woken in turn. */
public final class AttemptThrottle {

    private final int most;
    private final Set<Attempt> admitted = new HashSet<>();
    private final Set<Attempt> waiting = new LinkedHashSet<>();

    private AttemptThrottle(int most) {
        this.most = most;
    }

    /**
     * The steps that a wide array's tasks must not all take at once.
     *
     * @param creating lets the first tasks run before the pods of the last exist, and keeps few pods in memory
     * @param explaining keeps the status small while many tasks are stopped, as the others' messages wait for their end
     * @param ending keeps it small too, as an end is stored with its message and the steps of its script
     */
    public record Steps(AttemptThrottle creating, AttemptThrottle explaining, AttemptThrottle ending) {
        public Steps() {
            this(new AttemptThrottle(64), new AttemptThrottle(100), new AttemptThrottle(1000));
        }
    }

    /** Whether the attempt has a place, which it keeps until it leaves. */
    boolean admits(Attempt attempt) {
        if (admitted.size() < most) {
            admitted.add(attempt);
        }
        return admitted.contains(attempt);
    }

    /** The same, but an attempt that has none is woken when it gets one. */
    boolean admitsOrQueues(Attempt attempt) {
        boolean hasPlace = admits(attempt);
        if (!hasPlace) {
            waiting.add(attempt);
        }
        return hasPlace;
    }

    /** If the attempt failed in its place, those that wait would fail too, each after the one before. */
    void stopThoseBehind(Attempt failed, Outcome outcome) {
        if (admitted.contains(failed)) {
            List<Attempt> stopped = List.copyOf(waiting);
            waiting.clear();
            stopped.forEach(attempt -> attempt.stop(outcome));
        }
    }

    void leave(Attempt attempt) {
        waiting.remove(attempt);
        if (admitted.remove(attempt) && !waiting.isEmpty()) {
            Attempt next = waiting.iterator().next();
            waiting.remove(next);
            admitted.add(next);
            next.wake();
        }
    }
}
