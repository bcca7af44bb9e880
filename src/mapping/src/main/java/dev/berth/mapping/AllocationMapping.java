package dev.berth.mapping;

import dev.berth.api.AttemptRecord;
import dev.berth.api.AttemptRecord.NodeShare;
import dev.berth.api.AttemptRecord.PodSetRecord;
import dev.berth.scheduler.Allocation;
import dev.berth.scheduler.ArrayTaskId;
import dev.berth.scheduler.NodeAllocation;
import dev.berth.scheduler.Resources;
import dev.berth.scheduler.TimeLimit;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An allocation as a job's status stores it, and back. */
public final class AllocationMapping {
    // No extended resource can have these names, as it needs a domain.
    private static final String CPU = "cpuMillis";
    private static final String MEMORY = "memoryBytes";
    private static final String GPUS = "gpus";

    private AllocationMapping() {}

    /** The attempt after its allocation was enlarged or shrunk. */
    public static AttemptRecord resized(AttemptRecord attempt, Allocation allocation) {
        return attempt.resized(shares(allocation), podSets(allocation), allocation.billing());
    }

    private static List<NodeShare> shares(Allocation allocation) {
        return IntStream.range(0, allocation.podSets().size())
                .mapToObj(set -> runs(allocation.podSets().get(set).shares(), set))
                .flatMap(List::stream)
                .toList();
    }

    private static List<NodeShare> runs(List<NodeAllocation> shares, int podSet) {
        List<NodeShare> runs = new ArrayList<>();

        int from = 0;
        for (int next = 1; next <= shares.size(); next++) {
            NodeAllocation first = shares.get(from);
            if (next == shares.size() || !alike(first, shares.get(next))) {
                List<String> nodes = shares.subList(from, next).stream()
                        .map(NodeAllocation::node)
                        .toList();
                runs.add(new NodeShare(
                        nodes,
                        first.tasks(),
                        first.cpuMillis(),
                        first.memoryBytes(),
                        first.gpus(),
                        amounts(first.pod()),
                        podSet == 0 ? null : podSet));
                from = next;
            }
        }
        return runs;
    }

    public static AttemptRecord placed(int number, int index, Allocation allocation, Instant when) {
        return AttemptRecord.placed(
                number,
                index == ArrayTaskId.NO_INDEX ? null : index,
                allocation.partition(),
                shares(allocation),
                podSets(allocation),
                allocation.wholeNodes(),
                allocation.billing(),
                seconds(allocation.timeLimit()),
                when);
    }

    public static @Nullable Long seconds(TimeLimit limit) {
        return limit.isUnlimited() ? null : limit.seconds();
    }

    public static Allocation allocation(AttemptRecord attempt) {
        List<Allocation.Pods> sets = new ArrayList<>();
        for (PodSetRecord set : attempt.allPodSets()) {
            sets.add(new Allocation.Pods(
                    set.partition(),
                    eachNode(attempt.sharesOf(sets.size())),
                    set.wholeNodes(),
                    set.podPerTask(),
                    set.billing()));
        }
        Long seconds = attempt.limitSeconds();
        return new Allocation(
                attempt.partition(),
                sets,
                seconds == null ? TimeLimit.UNLIMITED : new TimeLimit(seconds),
                attempt.billing());
    }

    /** Null where the attempt's own fields say it all, as an array stores a thousand attempts. */
    private static @Nullable List<PodSetRecord> podSets(Allocation allocation) {
        List<Allocation.Pods> sets = allocation.podSets();
        return sets.size() == 1 && !sets.get(0).podPerTask()
                ? null
                : sets.stream()
                        .map(set -> new PodSetRecord(
                                set.partition(), set.wholeNodes(), set.podPerTask(), set.billing(), null))
                        .toList();
    }

    private static List<NodeAllocation> eachNode(List<NodeShare> runs) {
        return runs.stream()
                .flatMap(run -> run.nodes().stream()
                        .map(node -> new NodeAllocation(
                                node,
                                run.tasks(),
                                run.cpuMillis(),
                                run.memoryBytes(),
                                run.gpus(),
                                resources(run.pod()))))
                .toList();
    }

    private static boolean alike(NodeAllocation a, NodeAllocation b) {
        return a.equals(new NodeAllocation(a.node(), b.tasks(), b.cpuMillis(), b.memoryBytes(), b.gpus(), b.pod()));
    }

    private static Map<String, Long> amounts(Resources pod) {
        Map<String, Long> amounts = new TreeMap<>(pod.others());
        amounts.putAll(Map.of(CPU, pod.cpuMillis(), MEMORY, pod.memoryBytes(), GPUS, pod.gpus()));
        amounts.values().removeIf(amount -> amount == 0);
        return amounts;
    }

    private static Resources resources(Map<String, Long> amounts) {
        Map<String, Long> others = new HashMap<>(amounts);
        others.keySet().removeAll(Set.of(CPU, MEMORY, GPUS));
        // Release 0.1.0 stored MIG instances under their extended resource.
        long instances = 0;
        for (Map.Entry<String, Long> amount : amounts.entrySet()) {
            Optional<String> profile = GpuNames.migProfileOf(amount.getKey());
            if (profile.isPresent()) {
                others.remove(amount.getKey());
                others.put(Resources.GPU_PREFIX + profile.get(), amount.getValue());
                instances += amount.getValue();
            }
        }
        return Resources.of(
                amounts.getOrDefault(CPU, 0L),
                amounts.getOrDefault(MEMORY, 0L),
                amounts.getOrDefault(GPUS, 0L) + instances,
                others);
    }
}
