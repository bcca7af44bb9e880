package dev.berth.operator.queueing;

import static java.util.Objects.requireNonNullElse;

import dev.berth.api.AttemptRecord;
import dev.berth.api.Job;
import dev.berth.api.JobSpec;
import dev.berth.api.QosSpec;
import dev.berth.api.StoredProgress;
import dev.berth.mapping.PolicyMapping;
import dev.berth.mapping.ShapeMapping;
import dev.berth.mapping.TopologyMapping;
import dev.berth.operator.devices.Devices;
import dev.berth.operator.inventory.AccountResolver;
import dev.berth.operator.inventory.Policies;
import dev.berth.operator.pods.JobAssociation;
import dev.berth.operator.workload.LaunchBackoff;
import dev.berth.operator.workload.Workload;
import dev.berth.scheduler.Hold;
import dev.berth.scheduler.JobArray;
import dev.berth.scheduler.JobRequest;
import dev.berth.scheduler.PartitionChoice;
import dev.berth.scheduler.PodSet;
import dev.berth.scheduler.PodSetShape;
import dev.berth.scheduler.Reason;
import dev.berth.scheduler.WaitReason;
import dev.berth.slurm.ArraySpec;
import java.util.List;
import java.util.Optional;

/** Turns a Job into the engine's request, with whatever outside the engine holds all of it back. */
public final class JobRequestFactory {
    /** The node of each running pod takes room in the Job's status, which etcd limits. */
    private static final int MOST_RUNNING_PODS = 10_000;

    private final Policies policies;
    private final Devices devices;
    private final Workload workload;
    private final LaunchBackoff backoff;
    private final long id;
    private JobAssociation association;

    public JobRequestFactory(
            Policies policies, Devices devices, Workload workload, LaunchBackoff backoff, long id, Job job) {
        this.policies = policies;
        this.devices = devices;
        this.workload = workload;
        this.backoff = backoff;
        this.id = id;
        this.association = policies.members().storedAssociation(job);
    }

    public JobAssociation association() {
        return association;
    }

    /** Whether the job's QOS refuses a job that asks for more than one may ever have, rather than let it wait. */
    boolean deniesOnLimit() {
        QosSpec qos = policies.qoses().get(association.qos());
        return qos != null && Boolean.TRUE.equals(qos.denyOnLimit());
    }

    /** The engine's reason, with what it cannot know about devices. */
    WaitReason amend(WaitReason why, JobRequest request) {
        return devices.amend(why, request);
    }

    /** Enough of the request to charge, and to stop, an attempt that runs already. */
    public JobRequest running(Job job, AttemptRecord attempt) {
        JobRequest.Builder request = basics(job)
                .podSets(attempt.allPodSets().stream()
                        .map(set ->
                                new PodSet(PodSetShape.builder().build(), List.of(PartitionChoice.of(set.partition()))))
                        .toList());
        workload.describeRunning(job, attempt, request);
        return request.build();
    }

    private JobRequest.Builder basics(Job job) {
        JobSpec spec = job.getSpec();
        return JobRequest.builder(
                        id,
                        spec.workload() == null
                                ? StoredProgress.Origin.of(job).submitTime()
                                : spec.workload().queuedSince(),
                        association.account())
                .user(association.user())
                .qos(association.qos())
                .nice(requireNonNullElse(spec.nice(), 0))
                .reservation(spec.reservation())
                .array(
                        spec.array() == null
                                ? null
                                : throttle(
                                        ArraySpec.parse(spec.array()),
                                        ShapeMapping.of(spec).maxNodes()))
                .partition(PartitionChoice.of(""));
    }

    /**
     * The request of a job that waits.
     *
     * @param blocked what holds back every waiting task, if something does
     * @param idle whether nothing of the job runs, so that who pays may still change
     */
    JobRequest.Builder waiting(Job job, Optional<Hold> blocked, boolean idle) {
        JobSpec spec = job.getSpec();
        AccountResolver.Answer membership = policies.members().associationOf(job);
        if (idle) {
            association = membership.association();
        }
        JobRequest.Builder request = basics(job)
                .timeLimit(PolicyMapping.timeLimit(spec.timeLimit()).orElse(null))
                .minTime(PolicyMapping.timeLimit(spec.minTime()).orElse(null))
                .topology(TopologyMapping.request(spec.topology()))
                .notBefore(spec.notBefore())
                .deadline(spec.deadline());
        Optional<Hold> unusable = workload.describe(job, request);
        Optional<Hold> hold = membership
                .hold()
                .or(() -> unusable)
                .or(() -> held(spec))
                .or(() -> blocked)
                .or(() -> backoff.hold(job.getMetadata().getNamespace()));
        return request.hold(hold.orElse(null));
    }

    private static JobArray throttle(ArraySpec array, int nodes) {
        int most = Math.max(1, MOST_RUNNING_PODS / Math.max(1, nodes));
        return new JobArray(Math.min(most, array.maxRunning().orElse(most)));
    }

    public static Optional<Hold> held(JobSpec spec) {
        if (Boolean.TRUE.equals(spec.adminHold())) {
            return Optional.of(new Hold(Reason.JOB_HELD_ADMIN, "An administrator holds it."));
        }
        return spec.held()
                ? Optional.of(new Hold(Reason.JOB_HELD_USER, "It is held; set spec.hold to false to release it."))
                : Optional.empty();
    }
}
