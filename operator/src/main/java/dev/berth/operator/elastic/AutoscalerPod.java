package dev.berth.operator.elastic;

import dev.berth.api.Berth;
import dev.berth.operator.cluster.ApiServerClient;
import dev.berth.operator.loop.ApiFailure;
import dev.berth.operator.loop.Loop;
import dev.berth.operator.loop.ReconcileTrigger;
import dev.berth.operator.loop.RetryingCall;
import dev.berth.operator.pods.PodStates;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** A pod that makes an autoscaler add a node (a placeholder) or keep one (a keeper), until the watch shows it gone. */
final class AutoscalerPod {
    private static final Logger LOG = Logger.getLogger(AutoscalerPod.class);

    private final ApiServerClient api;
    private final ReconcileTrigger trigger;
    private final RetryingCall call;
    private final Consumer<AutoscalerPod> gone;
    private Pod pod;
    private boolean seen;
    private boolean created;
    private boolean dismissed;
    private boolean deleted;
    private @Nullable Long graceSeconds;
    private @Nullable String refusal;

    /** A broken watch may miss a pod's whole life, so {@code gone} hears of one that turns out not to exist. */
    AutoscalerPod(Loop loop, ApiServerClient api, Pod pod, Consumer<AutoscalerPod> gone) {
        this.api = api;
        this.pod = pod;
        this.gone = gone;
        this.trigger = new ReconcileTrigger(loop, this::advance);
        this.call = new RetryingCall(loop, trigger, "autoscaler");
        trigger.wake();
    }

    Pod pod() {
        return pod;
    }

    boolean isKeeper() {
        return AutoscalerPodFactory.KEEPER.equals(pod.getMetadata().getLabels().get(Berth.STAND_IN_LABEL));
    }

    boolean isFor(String partition) {
        return partition.equals(pod.getMetadata().getAnnotations().get(AutoscalerPodFactory.PARTITION_ANNOTATION));
    }

    Optional<String> node() {
        return Optional.ofNullable(pod.getSpec().getNodeName());
    }

    boolean isDismissed() {
        return dismissed || PodStates.deleting(pod);
    }

    /** Whether it exists, and is to stay. */
    boolean stands() {
        return seen && !isDismissed();
    }

    /** Why it could not be created. */
    Optional<String> refusal() {
        return Optional.ofNullable(seen ? null : refusal);
    }

    void saw(Pod sighting) {
        pod = sighting;
        seen = true;
        trigger.wake();
    }

    /** With no grace it is gone at once; otherwise, only when its kubelet has let go of its room. */
    void dismiss(boolean gracefully) {
        Long grace = gracefully ? null : Long.valueOf(0);
        if (!dismissed || (!gracefully && graceSeconds == null)) {
            dismissed = true;
            deleted = false;
            graceSeconds = grace;
            trigger.wake();
        }
    }

    /** It is gone, and nothing more is to be done about it. */
    void close() {
        dismissed = true;
        deleted = true;
    }

    private void advance() {
        Pod target = pod;
        Long grace = graceSeconds;
        if (deleted || call.underWay()) {
            return;
        }
        if (dismissed && !seen) {
            // Should it show up after all, it is judged afresh.
            gone.accept(this);
        } else if (dismissed) {
            call.run(() -> api.delete(target, grace), existed -> afterDelete(existed, grace), this::failed);
        } else if (!seen && !created) {
            call.run(() -> api.create(target), answer -> created = true, this::notCreated);
        }
    }

    private void afterDelete(boolean existed, @Nullable Long grace) {
        deleted |= Objects.equals(grace, graceSeconds);
        if (!existed) {
            gone.accept(this);
        }
    }

    private void notCreated(ApiFailure failure) {
        // If it exists already, the watch will bring it.
        created = failure.conflict();
        if (!created) {
            refusal = failure.message();
            failed(failure);
        }
    }

    private void failed(ApiFailure failure) {
        LOG.warnf("Could not write pod %s: %s", pod.getMetadata().getName(), failure.message());
    }
}
