package dev.berth.api;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One try at running a job. It is recorded before its pods are made, and its outcome before they are stopped. */
@ResourcePart
public record AttemptRecord(
        @JsonPropertyDescription("The attempt's number, which is part of its pods' names.") @Required
        int number,

        @JsonPropertyDescription("The array index that it runs.") @Nullable
        Integer index,

        @JsonPropertyDescription("The partition that it runs in.") @Required
        String partition,

        @JsonPropertyDescription("What it holds of its nodes, in rank order.") @Required
        List<NodeShare> shares,

        @JsonPropertyDescription("Its pod sets. Absent if it has only one, with one pod on each node.") @Nullable
        List<PodSetRecord> podSets,

        @JsonPropertyDescription("Whether it shares them with no other job.")
        boolean wholeNodes,

        @JsonPropertyDescription("What it is charged for each second, in billing units.") @Nullable
        Double billing,

        @JsonPropertyDescription("Its time limit in seconds. Absent if unlimited.") @Nullable
        Long limitSeconds,

        @JsonPropertyDescription("When it was given its nodes.") @Required @JsonFormat(shape = JsonFormat.Shape.STRING)
        Instant placedAt,

        @JsonPropertyDescription("When its pods were cleared to go to their nodes. None can have run before.")
        @JsonFormat(shape = JsonFormat.Shape.STRING)
        @Nullable
        Instant releasedAt,

        @JsonPropertyDescription("When all of its pods ran.") @JsonFormat(shape = JsonFormat.Shape.STRING) @Nullable
        Instant startedAt,

        @JsonPropertyDescription("When its outcome was decided.") @JsonFormat(shape = JsonFormat.Shape.STRING) @Nullable
        Instant decidedAt,

        @JsonPropertyDescription("When it gave up its nodes.") @JsonFormat(shape = JsonFormat.Shape.STRING) @Nullable
        Instant endedAt,

        @JsonPropertyDescription("How it ended, or why it is being stopped.") @Nullable
        Outcome outcome,

        @JsonPropertyDescription("The last steps of a script, once the attempt has ended.") @Nullable
        List<StepRecord> steps,

        @JsonPropertyDescription("What all of its steps used, once it has ended.") @Nullable
        Consumed consumed) {

    /** Times are whole milliseconds, so that a record is the same after it was packed. */
    public AttemptRecord {
        placedAt = placedAt.truncatedTo(ChronoUnit.MILLIS);
        releasedAt = inMillis(releasedAt);
        startedAt = inMillis(startedAt);
        decidedAt = inMillis(decidedAt);
        endedAt = inMillis(endedAt);
    }

    private static @Nullable Instant inMillis(@Nullable Instant time) {
        return time == null ? null : time.truncatedTo(ChronoUnit.MILLIS);
    }

    public static AttemptRecord placed(
            int number,
            @Nullable Integer index,
            String partition,
            List<NodeShare> shares,
            @Nullable List<PodSetRecord> podSets,
            boolean wholeNodes,
            @Nullable Double billing,
            @Nullable Long limitSeconds,
            Instant when) {
        return new AttemptRecord(
                number,
                index,
                partition,
                shares,
                podSets,
                wholeNodes,
                billing,
                limitSeconds,
                when,
                null,
                null,
                null,
                null,
                null,
                null,
                null);
    }

    /** Its index in the job's {@link ArrayTaskTable}, which a job that is no array has too. */
    public int taskIndex() {
        return index == null ? ArrayTaskTable.NO_INDEX : index;
    }

    /** Its pod sets, also if it stores none. */
    public List<PodSetRecord> allPodSets() {
        return podSets != null ? podSets : List.of(new PodSetRecord(partition, wholeNodes, false, billing, null));
    }

    public List<NodeShare> sharesOf(int podSet) {
        return shares.stream().filter(share -> share.podSetIndex() == podSet).toList();
    }

    /** Each node once, in rank order. */
    public List<String> nodes() {
        return shares.stream()
                .flatMap(share -> share.nodes().stream())
                .distinct()
                .toList();
    }

    /** The node of each pod, in rank order. */
    public List<String> podNodes() {
        return shares.stream()
                .flatMap(share -> share.nodes().stream()
                        .flatMap(node -> Collections.nCopies(podsOnEachNode(share), node).stream()))
                .toList();
    }

    private int podsOnEachNode(NodeShare share) {
        return podSets != null && podSets.get(share.podSetIndex()).podPerTask() ? share.tasks() : 1;
    }

    public int podCount() {
        return shares.stream()
                .mapToInt(share -> share.nodes().size() * podsOnEachNode(share))
                .sum();
    }

    public AttemptRecord released(Instant when) {
        return new AttemptRecord(
                number,
                index,
                partition,
                shares,
                podSets,
                wholeNodes,
                billing,
                limitSeconds,
                placedAt,
                when,
                startedAt,
                decidedAt,
                endedAt,
                outcome,
                steps,
                consumed);
    }

    /** Up to when an attempt that has ended is charged. One that came to nothing is free. */
    public Instant chargedUntil() {
        return requireNonNull(outcome).unplaced() ? placedAt : requireNonNull(endedAt);
    }

    public AttemptRecord started(Instant when) {
        return with(limitSeconds, when, decidedAt, endedAt, outcome);
    }

    public AttemptRecord resized(List<NodeShare> held, @Nullable List<PodSetRecord> sets, @Nullable Double price) {
        return new AttemptRecord(
                number,
                index,
                partition,
                held,
                sets,
                wholeNodes,
                price,
                limitSeconds,
                placedAt,
                releasedAt,
                startedAt,
                decidedAt,
                endedAt,
                outcome,
                steps,
                consumed);
    }

    public AttemptRecord withPodSetNames(List<String> names) {
        List<PodSetRecord> named = new ArrayList<>();
        for (PodSetRecord set : allPodSets()) {
            named.add(new PodSetRecord(
                    set.partition(), set.wholeNodes(), set.podPerTask(), set.billing(), names.get(named.size())));
        }
        return resized(shares, named, billing);
    }

    public AttemptRecord limitedTo(@Nullable Long seconds) {
        return with(seconds, startedAt, decidedAt, endedAt, outcome);
    }

    public AttemptRecord decided(Outcome how, Instant when) {
        return with(limitSeconds, startedAt, when, endedAt, how);
    }

    public AttemptRecord ended(Outcome how, Instant when) {
        return with(limitSeconds, startedAt, decidedAt, when, how);
    }

    public AttemptRecord withSteps(List<StepRecord> ended, Consumed total) {
        return new AttemptRecord(
                number,
                index,
                partition,
                shares,
                podSets,
                wholeNodes,
                billing,
                limitSeconds,
                placedAt,
                releasedAt,
                startedAt,
                decidedAt,
                endedAt,
                outcome,
                ended.isEmpty() ? null : ended,
                ended.isEmpty() ? null : total);
    }

    private AttemptRecord with(
            @Nullable Long limit,
            @Nullable Instant start,
            @Nullable Instant decision,
            @Nullable Instant end,
            @Nullable Outcome how) {
        return new AttemptRecord(
                number,
                index,
                partition,
                shares,
                podSets,
                wholeNodes,
                billing,
                limit,
                placedAt,
                releasedAt,
                start,
                decision,
                end,
                how,
                steps,
                consumed);
    }

    @ResourcePart
    public record Consumed(
            @JsonPropertyDescription("The most memory that any one task had resident.")
            long peakMemoryBytes,

            @JsonPropertyDescription("The CPU time of all tasks.")
            long cpuMillis) {}

    /** What the pods of one set have in common. */
    @ResourcePart
    public record PodSetRecord(
            @JsonPropertyDescription("The partition that it runs in.") @Required
            String partition,

            @JsonPropertyDescription("Whether it shares its nodes with no other pods.")
            boolean wholeNodes,

            @JsonPropertyDescription("Whether each task is a pod. Otherwise it has one pod on each node.")
            boolean podPerTask,

            @JsonPropertyDescription("Its part of the attempt's billing.") @Nullable
            Double billing,

            @JsonPropertyDescription("For another controller's pods, a digest of what they have in common.") @Nullable
            String name) {}

    /** Consecutive nodes that give one pod set the same. */
    @ResourcePart
    public record NodeShare(
            @JsonPropertyDescription("The nodes.") @Required List<String> nodes,
            @JsonPropertyDescription("The tasks on each.") int tasks,

            @JsonPropertyDescription("Their CPUs, in thousandths.")
            long cpuMillis,

            @JsonPropertyDescription("Their memory.") long memoryBytes,
            @JsonPropertyDescription("Their GPUs.") long gpus,

            @JsonPropertyDescription("What the set's pods take of each node, sidecars included.") @Required
            Map<String, Long> pod,

            @JsonPropertyDescription("The position of the pod set in podSets. Absent for the first.") @Nullable
            Integer podSet) {

        public int podSetIndex() {
            return podSet == null ? 0 : podSet;
        }
    }
}
