package dev.berth.operator.attempts;

import static java.util.Objects.requireNonNull;

import dev.berth.operator.cluster.ApiServerClient;
import dev.berth.operator.cluster.ResourceVersions;
import dev.berth.operator.config.Settings;
import dev.berth.operator.loop.ApiFailure;
import dev.berth.operator.loop.Loop;
import dev.berth.operator.loop.ReconcileTrigger;
import dev.berth.operator.loop.RetryingCall;
import dev.berth.operator.pods.MergedPodTemplate;
import dev.berth.operator.pods.PodStates;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Stops pods that should not run, and deletes finished ones when their logs have been kept long enough. */
public final class PodCleaner {
    /** How long past its grace period a kubelet may take to report a stopped pod. */
    static final Duration MARGIN = Duration.ofSeconds(10);

    private static final Duration RECHECK = Duration.ofSeconds(1);
    private static final Logger LOG = Logger.getLogger(PodCleaner.class);

    private final Loop loop;
    private final ApiServerClient api;
    private final Settings settings;
    private final Predicate<Pod> outputAwaited;
    private final Consumer<Pod> vanished;
    private final Map<String, StoppedPod> byUid = new HashMap<>();
    private final Set<StoppedPod> retained = new LinkedHashSet<>();

    /** A broken watch may miss a pod's whole life, so {@code vanished} hears of each that turns out not to exist. */
    public PodCleaner(
            Loop loop, ApiServerClient api, Settings settings, Predicate<Pod> outputAwaited, Consumer<Pod> vanished) {
        this.loop = loop;
        this.api = api;
        this.settings = settings;
        this.outputAwaited = outputAwaited;
        this.vanished = vanished;
    }

    /** Stops a pod, and keeps it a while for its log. */
    public void stop(Pod pod) {
        byUid.computeIfAbsent(pod.getMetadata().getUid(), uid -> new StoppedPod(pod))
                .saw(pod);
    }

    /** Only a deletion can give a pod another grace period than its own, and then only the kept copy of its log is left. */
    void stop(Pod pod, Duration grace) {
        stop(pod);
        if (!grace.equals(MergedPodTemplate.graceOf(pod.getSpec()))) {
            // With none at all, the pod would be forgotten while it may still run.
            requireNonNull(byUid.get(pod.getMetadata().getUid())).graceSeconds = Math.max(1, grace.toSeconds());
            delete(pod);
        }
    }

    public void delete(Pod pod) {
        stop(pod);
        requireNonNull(byUid.get(pod.getMetadata().getUid())).deleteNow();
    }

    public void changed(Pod pod) {
        Optional.ofNullable(byUid.get(pod.getMetadata().getUid())).ifPresent(known -> known.saw(pod));
    }

    public void deleted(Pod pod) {
        StoppedPod known = byUid.remove(pod.getMetadata().getUid());
        if (known != null) {
            retained.remove(known);
            known.done = true;
            known.trigger.cancel();
        }
    }

    private final class StoppedPod {
        private final ReconcileTrigger trigger = new ReconcileTrigger(loop, this::advance);
        private final RetryingCall call;
        private Instant since = loop.now();
        private Pod pod;
        private @Nullable Long graceSeconds;
        private boolean unwanted;
        private boolean done;

        StoppedPod(Pod pod) {
            this.pod = pod;
            // The end of a wide array must hold up neither other jobs' stops nor the Checkpoint.
            this.call = new RetryingCall(
                    loop, trigger, "stop/" + PodStates.jobUid(pod).orElse(""));
            trigger.wake();
        }

        void saw(Pod seen) {
            if (ResourceVersions.newer(seen, pod)) {
                pod = seen;
                trigger.wake();
            }
        }

        void deleteNow() {
            retained.remove(this);
            unwanted = true;
            trigger.wake();
        }

        private void advance() {
            if (done || PodStates.deleting(pod)) {
                return;
            }
            Pod target = pod;
            Long grace = graceSeconds;
            if (unwanted || (PodStates.terminal(pod) ? keptLongEnough() : cannotBeStoppedInPlace())) {
                if (PodStates.terminal(pod) && outputAwaited.test(pod)) {
                    trigger.runWithin(RECHECK);
                } else {
                    call.run(() -> api.delete(target, grace), this::afterDelete, this::failed);
                }
            } else if (!PodStates.terminal(pod) && !Objects.equals(pod.getSpec().getActiveDeadlineSeconds(), 1L)) {
                call.run(() -> api.expire(target), this::afterExpire, this::failed);
            }
        }

        private boolean keptLongEnough() {
            if (retained.add(this) && retained.size() > settings.mostRetained()) {
                retained.iterator().next().deleteNow();
            }
            Instant finished = PodStates.mainExit(pod)
                    .map(ContainerStateTerminated::getFinishedAt)
                    .map(Instant::parse)
                    .orElse(since);
            return trigger.reached(finished.plus(settings.retention()));
        }

        /** A deadline means nothing to a pod that no kubelet has taken up, or whose kubelet does not answer. */
        private boolean cannotBeStoppedInPlace() {
            return PodStates.status(pod).getStartTime() == null
                    || trigger.reached(
                            since.plus(MergedPodTemplate.graceOf(pod.getSpec())).plus(MARGIN));
        }

        /** The request may have queued behind thousands, and the kubelet's time begins only now. */
        private void afterExpire(Pod expired) {
            since = loop.now();
            saw(expired);
        }

        private void afterDelete(boolean existed) {
            done = true;
            if (!existed) {
                vanished.accept(pod);
            }
        }

        private void failed(ApiFailure failure) {
            LOG.debugf("Could not stop pod %s: %s", pod.getMetadata().getName(), failure.message());
            if (failure.notFound() || failure.refusal()) {
                deleteNow();
            }
        }
    }
}
