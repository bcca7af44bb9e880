package dev.berth.scheduler.placement;

import static dev.berth.scheduler.support.BitSets.both;

import dev.berth.scheduler.PodProfile;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A job's pod sets, the nodes on which to look for them, and for how many seconds it needs them. */
public final class PlacementQuery {
    private final List<PodSetQuery> podSets;
    private final BitSet nodes;

    private PlacementQuery(List<PodSetQuery> podSets, BitSet nodes) {
        this.podSets = podSets;
        this.nodes = nodes;
    }

    /** The nodes must be among the feasible ones. There is one profile for each pod set. */
    public static PlacementQuery of(
            FeasibleNodes feasible, List<PodProfile> pods, BitSet nodes, long span, NodeBlackouts access) {
        var sets = new PodSetQuery[pods.size()];
        Arrays.setAll(sets, set -> {
            PodSetNodes own = feasible.podSets().get(set);
            return new PodSetQuery(
                    own.demand(), sets.length == 1 ? nodes : both(nodes, own.usable()), span, access, pods.get(set));
        });
        return new PlacementQuery(List.of(sets), nodes);
    }

    public BitSet nodes() {
        return nodes;
    }

    public long span() {
        return podSets.get(0).span();
    }

    public List<PodSetDemand> demands() {
        return podSets.stream().map(PodSetQuery::demand).toList();
    }

    public PlacementQuery on(BitSet fewer) {
        return new PlacementQuery(
                podSets.stream().map(set -> set.on(both(fewer, set.nodes()))).toList(), fewer);
    }

    public PlacementQuery lasting(long span) {
        return new PlacementQuery(podSets.stream().map(set -> set.lasting(span)).toList(), nodes);
    }

    /** The same on fewer nodes than it was given, if it allows that. Several pod sets have their fewest already. */
    public @Nullable PlacementQuery narrowerThan(Placement placement) {
        TaskDistribution distribution = podSets.get(0).demand().distribution();
        int fewer = placement.parts().size() - 1;
        return podSets.size() == 1 && distribution.widest() && fewer >= distribution.minNodes()
                ? new PlacementQuery(List.of(podSets.get(0).onAtMost(fewer)), nodes)
                : null;
    }

    /** The same with the job's preference as a requirement, or null if that asks no more. */
    public @Nullable PlacementQuery preferred() {
        if (!podSets.get(0).demand().shape().topology().hasPreference()) {
            return null;
        }
        List<PodSetQuery> stricter =
                podSets.stream().map(set -> set.with(set.demand().preferred())).toList();
        return stricter.equals(podSets) ? null : new PlacementQuery(stricter, nodes);
    }

    List<PodSetQuery> podSets() {
        return podSets;
    }
}
