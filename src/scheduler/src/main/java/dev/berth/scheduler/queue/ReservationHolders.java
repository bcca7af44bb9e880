package dev.berth.scheduler.queue;

import dev.berth.scheduler.queue.QueueIterator.Turn;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** The jobs that held a reservation after the last pass. None starts later than promised because of a prediction. */
public final class ReservationHolders {
    /** A job, and the latest start that its reservation has had. */
    public record Holder(Turn turn, long promisedStart) {}

    private final Map<Long, Holder> byJob = new LinkedHashMap<>();

    /** A job that was among the holders {@code before}, with the same request, keeps a later promise. */
    public void add(Turn turn, long reservedStart, ReservationHolders before) {
        Holder earlier = before.byJob.get(turn.job().id());
        boolean same = earlier != null && earlier.turn().jobClass().equals(turn.jobClass());
        long promised = earlier != null && same ? Math.max(reservedStart, earlier.promisedStart()) : reservedStart;
        byJob.put(turn.job().id(), new Holder(turn, promised));
    }

    /** Returns whether the job held one. */
    public boolean remove(long job) {
        return byJob.remove(job) != null;
    }

    public boolean has(long job) {
        return byJob.containsKey(job);
    }

    /** In the order of their reservations. */
    public Collection<Holder> all() {
        return byJob.values();
    }

    /** Whether the job holds none, and wants nodes that a holder could use. */
    boolean conflictsWith(Turn turn) {
        return !has(turn.job().id())
                && all().stream()
                        .anyMatch(holder -> holder.turn()
                                .feasible()
                                .usable()
                                .intersects(turn.feasible().usable()));
    }
}
