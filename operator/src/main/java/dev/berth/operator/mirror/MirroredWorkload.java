package dev.berth.operator.mirror;

import static java.util.Objects.requireNonNull;

import dev.berth.api.AttemptRecord;
import dev.berth.api.Job;
import dev.berth.api.JobState;
import dev.berth.api.JobTopology;
import dev.berth.api.Outcome;
import dev.berth.api.WorkloadSpec;
import dev.berth.operator.attempts.Attempt;
import dev.berth.operator.attempts.AttemptContext;
import dev.berth.operator.devices.Devices;
import dev.berth.operator.gangs.QueueAnnotations;
import dev.berth.operator.inventory.Inventory;
import dev.berth.operator.inventory.Volumes;
import dev.berth.operator.loop.ReconcileTrigger;
import dev.berth.operator.owners.Owner;
import dev.berth.operator.owners.OwnerKind;
import dev.berth.operator.pods.GangSpec;
import dev.berth.operator.pods.MergedPodTemplate;
import dev.berth.operator.progress.JobProgress;
import dev.berth.operator.workload.LaunchBackoff;
import dev.berth.operator.workload.PartitionSelection;
import dev.berth.operator.workload.Workload;
import dev.berth.scheduler.Hold;
import dev.berth.scheduler.JobRequest;
import dev.berth.scheduler.PartitionChoice;
import dev.berth.scheduler.PodProfile;
import dev.berth.scheduler.PodSet;
import dev.berth.scheduler.PodSetShape;
import dev.berth.scheduler.Reason;
import java.time.Duration;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The kind of workload whose pods another controller makes. It describes them as they are, and keeps the mirror in step with them. */
public final class MirroredWorkload implements Workload {
    /** Any other end leaves the owner free to make new pods. */
    private static final Set<JobState> FINAL_STATES =
            EnumSet.of(JobState.CANCELLED, JobState.TIMEOUT, JobState.DEADLINE, JobState.FAILED);

    private static final Hold NO_PODS = new Hold(Reason.WAITING_FOR_PODS, "Its owner has yet to create its pods.");
    private static final Hold UNEVEN_SEGMENTS = new Hold(
            Reason.BAD_CONSTRAINTS,
            "Segments need pods that are all alike and have no topology spread. Use berth.dev/topology-required or -preferred instead.");
    private static final Duration BETWEEN_LOOKS_AT_LOADING = Duration.ofSeconds(1);

    private final AttemptContext context;
    private final QueuedPods registry;
    private final ReconcileTrigger trigger;
    private final JobProgress progress;
    private final LaunchBackoff backoff;
    private final MirroredPods pods;
    private final PodPlacement placement;
    private final PartitionSelection partitions;
    private final WorkloadStop stop;
    private final WaitAnnouncer announcer;
    private final RunningGangWarnings warnings;
    private final WorkloadGroup.GangMirror asGangMirror;
    private final ObsoleteTasks obsolete;
    private final Map<Integer, MirrorAttempt> lastAttempts = new HashMap<>();

    /** The finished tasks whose pods need nothing more. */
    private final BitSet settled = new BitSet();

    private Job job;
    private boolean deleted;
    private List<String> podSetNames = List.of();

    public MirroredWorkload(
            AttemptContext context,
            QueuedPods registry,
            Inventory inventory,
            ReconcileTrigger trigger,
            JobProgress progress,
            LaunchBackoff backoff,
            Job job) {
        WorkloadSpec spec = requireNonNull(job.getSpec().workload());
        String namespace = job.getMetadata().getNamespace();
        this.context = context;
        this.registry = registry;
        this.trigger = trigger;
        this.progress = progress;
        this.backoff = backoff;
        this.job = job;
        this.pods = new MirroredPods(registry, namespace, spec, this::wake);
        this.placement = new PodPlacement(inventory, context.settings(), namespace);
        this.partitions = new PartitionSelection(
                inventory.policies(),
                job.getStatus() == null ? null : job.getStatus().partition());
        this.stop = new WorkloadStop(
                context.loop(),
                context.api(),
                registry.events(),
                trigger,
                context.stopFlow(),
                job.getMetadata().getUid());
        this.announcer = new WaitAnnouncer(context.loop(), registry.events(), trigger);
        this.warnings = new RunningGangWarnings(pods, registry.events());
        this.asGangMirror = new WorkloadGroup.GangMirror(spec.queuedSince(), this::wake);
        this.obsolete = new ObsoleteTasks(context, pods, registry.claims(), trigger, asGangMirror);

        pods.group().addMirror(job.getMetadata().getName());
        progress.tasks().indexes().forEach(index -> {
            settled.set(JobProgress.bit(index), progress.tasks().state(index).finished());
            podUid(index)
                    .filter(uid -> !settled.get(JobProgress.bit(index)))
                    .ifPresent(uid -> registry.claims().add(uid, trigger));
        });
        if (spec.gang() && progress.ending().isEmpty()) {
            pods.group().openGang(asGangMirror);
        }
    }

    @Override
    public @Nullable String partitions() {
        return partitions.entered();
    }

    @Override
    public boolean usesClaims() {
        return waitingPods()
                .anyMatch(pod -> !Volumes.claimsOf(pod.shape().spec()).isEmpty()
                        || Devices.concern(pod.shape().spec()));
    }

    @Override
    public Optional<Hold> describe(Job job, JobRequest.Builder request) {
        List<String> wanted = partitions.wanted(job.getSpec());
        if (wanted.isEmpty()) {
            return Optional.of(partitions.noDefault());
        }
        List<String> open =
                wanted.stream().filter(name -> partitions.enter(name).isEmpty()).toList();
        List<String> offered = open.isEmpty() ? wanted : open;

        Optional<WaitingGang> gang = pods.gang();
        List<QueuedPod> present = pods.spec().gang()
                ? gang.map(WaitingGang::pods).orElse(List.of())
                : waitingPods().limit(1).toList();
        List<PodPlacement.Alike> sets = gang.map(placement::podSetsOf)
                .orElseGet(() -> present.stream()
                        .map(pod -> new PodPlacement.Alike(1, List.of(pod.shape())))
                        .toList());
        podSetNames = sets.stream().map(alike -> alike.first().name()).toList();
        request.partitions(offered.stream().map(PartitionChoice::of).toList());
        if (!sets.isEmpty()) {
            request.podSets(sets.stream()
                            .map(alike -> placement.podSet(alike, offered, backoff::narrow))
                            .toList())
                    .grace(graceOf(present.stream()));
        }

        return QueueAnnotations.of(pods.spec())
                .fault()
                .map(why -> new Hold(Reason.INVALID_ANNOTATION, why))
                .or(() -> open.isEmpty() ? partitions.enter(wanted.get(0)) : Optional.empty())
                .or(() -> gang.flatMap(WaitingGang::hold))
                .or(() -> present.isEmpty() ? Optional.of(NO_PODS) : Optional.empty())
                .or(() -> present.stream()
                        .flatMap(pod -> placement.obstacle(pod).stream())
                        .findFirst())
                .or(() -> sets.stream()
                        .flatMap(alike -> placement.obstacle(alike, sets).stream())
                        .findFirst())
                .or(() -> Optional.ofNullable(job.getSpec().topology())
                        .map(JobTopology::segment)
                        .filter(segment -> sets.size() > 1)
                        .map(segment -> UNEVEN_SEGMENTS));
    }

    @Override
    public void describeRunning(Job job, AttemptRecord attempt, JobRequest.Builder request) {
        List<QueuedPod> released = registry.releasedBy(
                job.getMetadata().getNamespace(), job.getMetadata().getUid(), attempt.number());
        request.grace(graceOf(released.stream()))
                .podSets(attempt.allPodSets().stream()
                        .map(set -> new PodSet(
                                PodSetShape.builder().build(),
                                List.of(PartitionChoice.of(set.partition())
                                        .with(released.stream()
                                                .filter(pod -> AllocationStamp.of(pod.pod())
                                                        .orElseThrow()
                                                        .podSet()
                                                        .equals(set.name()))
                                                .findFirst()
                                                .map(pod -> placement.profileOf(
                                                        pod.shape(), pod.shape().labels()))
                                                .orElse(PodProfile.NONE)))))
                        .toList());
    }

    /** The pods exist already, so the placement is stored together with their release. */
    @Override
    public Attempt attempt(Job job, AttemptRecord record, GangSpec.Identity identity, Consumer<Attempt> listener) {
        AttemptRecord named = record.releasedAt() == null
                ? record.withPodSetNames(podSetNames).released(record.placedAt())
                : record;
        var attempt = new MirrorAttempt(
                context,
                registry,
                pods,
                placement,
                job.getMetadata().getUid(),
                this::wholeJobCancelled,
                named,
                listener);
        lastAttempts.put(record.taskIndex(), attempt);
        return attempt;
    }

    @Override
    public void follow(Job newer, boolean gone) {
        job = newer;
        deleted = gone;
        if (progress.ending().isPresent()) {
            return;
        }

        if (pods.loading()) {
            trigger.runWithin(BETWEEN_LOOKS_AT_LOADING);
        } else {
            progress.pending().stream()
                    .map(progress::indexOf)
                    .forEach(index -> obsolete.outcomeOf(index, job.getSpec().held())
                            .ifPresent(outcome -> {
                                progress.finish(index, outcome, context.loop().now());
                                settle(index);
                            }));
        }
        if (job.getStatus() != null && !progress.pending().isEmpty()) {
            announcer.follow(
                    job.getStatus(),
                    () -> Stream.concat(
                            pods.owner().filter(owner -> !owner.is(OwnerKind.POD)).flatMap(Owner::object).stream(),
                            waitingPods().map(QueuedPod::pod)));
        }
        if (job.getStatus() != null
                && progress.pending().isEmpty()
                && pods.spec().gang()) {
            warnings.follow(job.getStatus().id(), lastAttempts.values().stream().flatMap(MirrorAttempt::livePods));
        }
    }

    /** An end that Berth has decided is stored only when it has taken effect, or the pods would be queued again. */
    @Override
    public boolean carryOutEnds() {
        if (job.getStatus() != null && job.getStatus().state().finished()) {
            pods.group().closeGang(asGangMirror);
            // The watch may show a suspension only now.
            resumeOwner();
            return true;
        }

        boolean done = true;
        for (int index : progress.tasks().indexes().toArray()) {
            if (progress.tasks().state(index).finished() && !settled.get(JobProgress.bit(index))) {
                boolean ended = end(index);
                done &= ended;
                if (ended) {
                    settle(index);
                }
            }
        }

        // An owner that was suspended to requeue its gang makes the pods again once the old ones are gone.
        boolean idle = lastAttempts.values().stream()
                .allMatch(attempt -> attempt.record().endedAt() != null && attempt.fullyStored());
        boolean over = progress.ending().isPresent();
        boolean resumed = !done || !(idle || over) || resumeOwner();
        return done && (resumed || !over);
    }

    @Override
    public void close() {
        pods.group().closeGang(asGangMirror);
        pods.close();
        pods.group().removeMirror(job.getMetadata().getName());
    }

    private boolean end(int index) {
        JobState state = progress.tasks().state(index);
        MirrorAttempt attempt = lastAttempts.get(index);
        if (!FINAL_STATES.contains(state) || (attempt != null && attempt.endedByItself(state))) {
            return true;
        }
        if (pods.loading()) {
            trigger.runWithin(BETWEEN_LOOKS_AT_LOADING);
            return false;
        }

        List<QueuedPod> waiting = pods.waiting(index);
        boolean onePodOnly = !pods.spec().gang() && state == JobState.CANCELLED && !wholeJobCancelled();
        Outcome why = progress.ending().map(JobProgress.Ending::outcome).orElse(Outcome.of(state, null, null));
        return stop.end(onePodOnly ? List.of() : pods.ownersOf(waiting), waiting, why, null);
    }

    private Stream<QueuedPod> waitingPods() {
        return progress.pending().stream()
                .mapToObj(bit -> pods.waiting(progress.indexOf(bit)))
                .flatMap(List::stream);
    }

    private boolean wholeJobCancelled() {
        return deleted || job.getSpec().cancelled() || job.getMetadata().getDeletionTimestamp() != null;
    }

    private Optional<String> podUid(int index) {
        return Optional.ofNullable(pods.spec().pods()).map(uids -> uids.get(JobProgress.bit(index)));
    }

    private void settle(int index) {
        settled.set(JobProgress.bit(index));
        lastAttempts.remove(index);
        podUid(index).ifPresent(uid -> registry.claims().remove(uid, trigger));
        pods.group().wake();
    }

    private boolean resumeOwner() {
        return !pods.spec().gang() || pods.owner().map(stop::resume).orElse(true);
    }

    /** The attempt of a pod that queues by itself hears of that pod, and needs more only at the end. */
    private void wake() {
        trigger.wake();
        boolean all = pods.spec().gang() || pods.owner().flatMap(Owner::outcome).isPresent();
        lastAttempts.values().stream()
                .filter(attempt -> all || attempt.record().outcome() != null)
                .forEach(Attempt::wake);
    }

    private static Duration graceOf(Stream<QueuedPod> pods) {
        return pods.map(QueuedPod::grace).max(Comparator.naturalOrder()).orElse(MergedPodTemplate.DEFAULT_GRACE);
    }
}
