package dev.berth.operator.simulation;

import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;

/** Does, a moment later, what the frameworks' operators do when their object is suspended. */
record SimulatedSuspension(SimulatedWorkloads workloads, VirtualTime time) implements ObjectStore.Watcher {

    @Override
    public void saw(HasMetadata owner, boolean deleted) {
        switch (owner.getKind()) {
            case "JobSet" -> time.within(200, () -> passToJobs(owner));
            case "PyTorchJob", "RayCluster" -> time.within(200, () -> deletePods(owner));
            default -> {}
        }
    }

    boolean suspended(HasMetadata owner) {
        String field = owner.getKind().equals("PyTorchJob") ? "/spec/runPolicy/suspend" : "/spec/suspend";
        return workloads.field(owner, field).equals("true");
    }

    private void passToJobs(HasMetadata set) {
        workloads.store().list(GenericKubernetesResource.class).stream()
                .filter(job -> job.hasOwnerReferenceFor(set))
                .forEach(job -> workloads.patch(job, "spec: {suspend: " + suspended(set) + "}"));
    }

    private void deletePods(HasMetadata owner) {
        workloads.pods("").stream()
                .filter(pod -> pod.hasOwnerReferenceFor(owner) && suspended(owner))
                .forEach(new SimulatedApi(workloads.store(), time)::delete);
    }
}
