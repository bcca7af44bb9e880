package dev.berth.testkit;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.api.AttemptRecord;
import dev.berth.api.Berth;
import dev.berth.api.Job;
import dev.berth.api.JobStatus;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Quantity;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks, at each change to a Job or a pod, what must hold whatever goes wrong. */
public final class Referee {
    private final int cpusPerNode;
    private final Set<String> bound = new HashSet<>();
    private final Set<String> namesRun = new HashSet<>();
    private final Set<String> created = new HashSet<>();
    private final Map<Long, String> idOwners = new HashMap<>();
    private final Map<String, AttemptRecord> attempts = new HashMap<>();
    private final Map<String, Pod> livePods = new HashMap<>();

    public Referee(int cpusPerNode) {
        this.cpusPerNode = cpusPerNode;
    }

    public void saw(HasMetadata object, boolean deleted) {
        if (object instanceof Job job && job.getStatus() != null) {
            check(job);
        } else if (object instanceof Pod pod) {
            created.add(pod.getMetadata().getName());
            String uid = pod.getMetadata().getUid();
            boolean onNode = pod.getSpec().getNodeName() != null;
            livePods.compute(uid, (key, before) -> onNode && !deleted && !terminal(pod) ? pod : null);
            if (onNode && bound.add(uid)) {
                checkRelease(pod);
            }
        }
    }

    public int attempts() {
        return attempts.size();
    }

    /** The ID of each of the job's tasks. */
    public static Stream<Long> idsOf(Job job) {
        JobStatus status = job.getStatus();
        return LongStream.range(0, status.array() == null ? 1 : status.array().total())
                .mapToObj(offset -> status.id() + offset);
    }

    /** The billing-seconds of all attempts, by their stored records. */
    public double billingSeconds() {
        return attempts.values().stream()
                .mapToDouble(attempt -> Duration.between(attempt.placedAt(), attempt.chargedUntil())
                                .toMillis()
                        / 1e3
                        * requireNonNull(attempt.billing()))
                .sum();
    }

    /** The engine counts whole seconds, and an operator that hears of an end late may have charged past it. A checkpoint may hold the time of an attempt that later came to nothing. */
    public double slack(Duration perAttempt) {
        return attempts.values().stream()
                .mapToDouble(attempt -> requireNonNull(attempt.billing())
                        * (perAttempt.toSeconds()
                                + Duration.between(attempt.chargedUntil(), attempt.endedAt())
                                                .toMillis()
                                        / 1e3))
                .sum();
    }

    private void check(Job job) {
        String uid = job.getMetadata().getUid();
        JobStatus status = job.getStatus();
        idsOf(job)
                .forEach(id -> assertThat(idOwners.computeIfAbsent(id, free -> uid))
                        .as("the owner of ID %d", id)
                        .isEqualTo(uid));
        status.attempts().stream().forEach(attempt -> attempts.put(uid + "/" + attempt.number(), attempt));
    }

    private void checkRelease(Pod pod) {
        String name = pod.getMetadata().getName();
        AttemptRecord attempt = attemptOf(pod);
        assertThat(attempt).as("the stored attempt of %s", name).isNotNull();
        assertThat(namesRun.add(name)).as("%s runs for the first time", name).isTrue();
        int size = size(requireNonNull(attempt));
        String stem = name.substring(0, name.lastIndexOf('-') + 1);
        assertThat(created)
                .as("the gang of %s", name)
                .containsAll(
                        IntStream.range(0, size).mapToObj(rank -> stem + rank).toList());

        Collection<Pod> live = livePods.values();
        assertThat(live.stream()
                        .filter(other -> other.getSpec()
                                .getNodeName()
                                .equals(pod.getSpec().getNodeName()))
                        .mapToDouble(this::cpusGivenTo)
                        .sum())
                .as("the CPUs in use beside %s/%s", pod.getMetadata().getNamespace(), name)
                .isLessThanOrEqualTo(cpusPerNode);
        assertThat(live)
                .as("other attempts at the task of %s", name)
                .noneMatch(other -> task(other).equals(task(pod))
                        && !other.getMetadata().getName().startsWith(stem));
    }

    private double cpusGivenTo(Pod pod) {
        return pod.getSpec().getContainers().stream()
                .map(container -> container.getResources().getRequests().getOrDefault("cpu", new Quantity("0")))
                .mapToDouble(cpus -> cpus.getNumericalAmount().doubleValue())
                .sum();
    }

    private @Nullable AttemptRecord attemptOf(Pod pod) {
        return attempts.get(label(pod, Berth.JOB_UID_LABEL) + "/" + label(pod, Berth.ATTEMPT_LABEL));
    }

    private static int size(AttemptRecord attempt) {
        return attempt.podCount();
    }

    private static boolean terminal(Pod pod) {
        return pod.getStatus() != null
                && List.of("Succeeded", "Failed")
                        .contains(String.valueOf(pod.getStatus().getPhase()));
    }

    private static String task(Pod pod) {
        return label(pod, Berth.JOB_UID_LABEL) + "/" + label(pod, Berth.ARRAY_INDEX_LABEL);
    }

    private static @Nullable String label(Pod pod, String key) {
        return pod.getMetadata().getLabels().get(key);
    }
}
