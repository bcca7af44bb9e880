package dev.berth.operator.attempts;

import dev.berth.api.Outcome;
import dev.berth.operator.loop.RetryingCall;
import dev.berth.slurm.WarningSignal;
import io.fabric8.kubernetes.api.model.PodSpec;
import java.util.List;
import java.util.Optional;

/** Whoever makes the pods of one attempt. It leaves them off their nodes, and the attempt then releases them together. */
public interface PodSource {
    /** The name of each pod, in rank order: set by set, and node by node. */
    List<String> podNames();

    /**
     * Takes the next step towards all pods existing, and gives the outcome if they never will.
     *
     * @param call for requests that are about no single pod
     */
    Optional<Outcome> provide(List<GangMember> members, RetryingCall call);

    /** The last passing failure, which is why the pods take long. */
    Optional<String> delay();

    /** A pod as it was before admission. */
    PodSpec asRequested(GangMember member);

    /** Whether the pods are expected to wait for room in the default scheduler's queue. */
    boolean queued();

    /** Whether the first pod runs Berth's agent, which takes signals. */
    boolean runsAgent();

    /** The signal by which the agent warns a script of its end. */
    Optional<WarningSignal> warningSignal();

    /** The pods run, so nothing more is asked about making them. */
    void started();

    /** Removes what stood beside the pods. */
    void cleanUp();
}
