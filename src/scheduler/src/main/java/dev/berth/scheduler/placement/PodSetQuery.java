package dev.berth.scheduler.placement;

import dev.berth.scheduler.PodProfile;
import dev.berth.scheduler.support.BitSets;
import java.util.BitSet;

/** One pod set's demand, the nodes on which to look for it, and for how many seconds it needs them. */
record PodSetQuery(PodSetDemand demand, BitSet nodes, long span, NodeBlackouts access, PodProfile pods) {
    PodSetQuery on(BitSet others) {
        return new PodSetQuery(demand, others, span, access, pods);
    }

    PodSetQuery within(BitSet domain) {
        return on(BitSets.both(domain, nodes));
    }

    PodSetQuery with(PodSetDemand other) {
        return new PodSetQuery(other, nodes, span, access, pods);
    }

    PodSetQuery lasting(long seconds) {
        return new PodSetQuery(demand, nodes, seconds, access, pods);
    }

    PodSetQuery onAtMost(int count) {
        return new PodSetQuery(demand.onAtMost(count), nodes, span, access, pods);
    }

    boolean isOpen(int node, long start) {
        return access.closedUntil(node, start, span) == start;
    }
}
