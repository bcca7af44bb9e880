package dev.berth.operator.devices;

import static java.util.Objects.requireNonNullElse;

import dev.berth.api.Berth;
import dev.berth.mapping.GpuNames;
import dev.berth.mapping.GpuSupply;
import dev.berth.operator.cluster.WatchHandler;
import dev.berth.scheduler.GpuTypes;
import dev.berth.scheduler.JobRequest;
import dev.berth.scheduler.Node;
import dev.berth.scheduler.PodSet;
import dev.berth.scheduler.Reason;
import dev.berth.scheduler.Resources;
import dev.berth.scheduler.Scheduler;
import dev.berth.scheduler.WaitReason;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.resource.v1.DeviceClass;
import io.fabric8.kubernetes.api.model.resource.v1.ResourceClaim;
import io.fabric8.kubernetes.api.model.resource.v1.ResourceClaimTemplate;
import io.fabric8.kubernetes.api.model.resource.v1.ResourceSlice;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/** The GPUs and other devices of the cluster, kept current by watches. */
public final class Devices {
    /** Hears of changes, on the loop. */
    public interface Listener {
        void nodeChanged(String node);

        /** What {@link #needs} says may have changed. */
        void needsChanged();

        void deviceLost();

        void roomChanged();
    }

    private final GpuNames gpus;
    private final Listener listener;
    private final DeviceCatalog catalog;
    private final RequestPlanner planner;
    private final ClaimPlanner claimPlanner;
    private final PodDevices pods;
    private final AllocatedClaims claims;
    private final Map<String, String> gpuFaults = new HashMap<>();
    private boolean watched;

    @SuppressWarnings("NullAway.Init") // The catalog calls back only once all parts exist.
    public Devices(Scheduler scheduler, GpuNames gpus, Listener listener) {
        this.gpus = gpus;
        this.listener = listener;
        this.catalog = new DeviceCatalog(gpus, this::devicesChanged);
        this.planner = new RequestPlanner(catalog);
        this.claimPlanner = new ClaimPlanner(catalog, planner);
        this.pods = new PodDevices(gpus, planner, claimPlanner);
        this.claims = new AllocatedClaims(scheduler, catalog, listener::roomChanged);
    }

    /** Call only if the cluster serves these kinds. Without them, claims are left to the default scheduler unplanned. */
    public List<WatchHandler<?>> watchHandlers() {
        watched = true;
        return List.of(
                handler(DeviceClass.class, this::update),
                handler(ResourceSlice.class, catalog::update),
                handler(ResourceClaimTemplate.class, this::update),
                handler(ResourceClaim.class, this::update));
    }

    public AllocatedClaims claims() {
        return claims;
    }

    /** Whether a change to devices or claims can change what the pod needs. */
    public static boolean concern(PodSpec pod) {
        return !pod.getResourceClaims().isEmpty()
                || PodDevices.extendedResourcesOf(pod).findAny().isPresent();
    }

    /** What each pod with this spec needs, when so many of them start together. */
    public DeviceNeeds needs(String namespace, PodSpec pod, int together) {
        DeviceNeeds ofClaims = watched ? pods.ofClaims(namespace, pod, together) : DeviceNeeds.NONE;
        return DeviceNeeds.except(Set.of(), !pod.getResourceClaims().isEmpty())
                .and(ofClaims)
                .and(pods.ofResources(pod, true));
    }

    /** The same for a pod that Berth must bind itself, and which can therefore have only what device plugins offer. */
    public DeviceNeeds needsWithoutClaims(PodSpec pod) {
        return pods.ofResources(pod, false);
    }

    /** If no node can take a job that asks for GPUs, this adds why some of that type are not counted. */
    public WaitReason amend(WaitReason why, JobRequest request) {
        if (why.reason() != Reason.BAD_CONSTRAINTS) {
            return why;
        }
        String faults = request.podSets().stream()
                .map(PodSet::shape)
                .filter(shape -> shape.gpus() != null && shape.gpus().count() > 0)
                .map(shape -> gpuFaults.computeIfAbsent(
                        requireNonNullElse(shape.gpuType(), GpuTypes.ANY), catalog::gpuFaults))
                .distinct()
                .collect(Collectors.joining());
        return new WaitReason(why.reason(), why.message() + faults, why.expectedStart());
    }

    public void putNode(io.fabric8.kubernetes.api.model.Node node) {
        catalog.putNode(
                node.getMetadata().getName(), gpus.typeOf(node.getMetadata().getLabels()), gpus.suppliesOf(node));
    }

    public void removeNode(String node) {
        catalog.removeNode(node);
    }

    public List<GpuSupply> gpusOf(String node) {
        return catalog.on(node).gpus();
    }

    /** The node with the devices of its slices. */
    public Node addTo(Node node) {
        NodeDevices devices = catalog.on(node.name());
        if (devices.published().isEmpty()) {
            return node;
        }
        Resources others = devices.counted()
                .filter(device -> device.gpuType() == null)
                .map(catalog.classes::amountOf)
                .reduce(Resources.NONE, Resources::plus);
        // A device plugin may offer the same devices under the same name.
        return node.withGpus(GpuSupply.countByType(devices.gpus()))
                .plus(others.minus(node.capacity()).floorAtZero());
    }

    private void devicesChanged(String node) {
        forgetAnswers();
        claims.recount(node);
        listener.nodeChanged(node);
        if (catalog.on(node).published().stream().anyMatch(PublishedDevice::gone)) {
            listener.deviceLost();
        }
    }

    private void forgetAnswers() {
        planner.devicesChanged();
        claimPlanner.devicesChanged();
        gpuFaults.clear();
        listener.needsChanged();
    }

    private void update(DeviceClass deviceClass, boolean deleted) {
        if (deleted) {
            catalog.classes.remove(deviceClass.getMetadata().getName());
        } else if (!catalog.classes.put(deviceClass)) {
            return;
        }
        catalog.classesChanged();
        // The same devices may now be counted under another name.
        for (String node : catalog.byNode().keySet()) {
            claims.recount(node);
            listener.nodeChanged(node);
        }
        forgetAnswers();
        listener.roomChanged();
    }

    private void update(ResourceClaimTemplate template, boolean deleted) {
        pods.update(template, deleted);
        if (!isOwnedBy(template, Berth.API_VERSION, "Job")) {
            listener.needsChanged();
        }
    }

    private void update(ResourceClaim claim, boolean deleted) {
        pods.update(claim, deleted);
        claims.update(claim, deleted);
        if (!isOwnedBy(claim, "v1", "Pod")) {
            listener.needsChanged();
        }
    }

    /** Such objects come and go with every job, and no other job names them. */
    private static boolean isOwnedBy(HasMetadata object, String apiVersion, String kind) {
        return object.getMetadata().getOwnerReferences().stream()
                .anyMatch(owner -> apiVersion.equals(owner.getApiVersion()) && kind.equals(owner.getKind()));
    }

    private static <T extends HasMetadata> WatchHandler<T> handler(Class<T> kind, BiConsumer<T, Boolean> update) {
        return new WatchHandler<>(kind, object -> update.accept(object, false), object -> update.accept(object, true));
    }
}
