package dev.berth.operator.devices;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import dev.berth.operator.cluster.WatchHandler;
import dev.berth.operator.pods.PodStates;
import dev.berth.scheduler.PodProfile;
import dev.berth.scheduler.Resources;
import dev.berth.scheduler.Scheduler;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.resource.v1.AllocationResult;
import io.fabric8.kubernetes.api.model.resource.v1.DeviceAllocationResult;
import io.fabric8.kubernetes.api.model.resource.v1.DeviceRequestAllocationResult;
import io.fabric8.kubernetes.api.model.resource.v1.ResourceClaim;
import io.fabric8.kubernetes.api.model.resource.v1.ResourceClaimConsumerReference;
import io.fabric8.kubernetes.api.model.resource.v1.ResourceClaimStatus;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Counts against their nodes the devices of claims that no job's allocation covers. A claim is covered while the pod for
 * which it was allocated lives, unless that pod is one that Berth did not place or no longer tracks.
 */
public final class AllocatedClaims {
    private static final String NOBODY = "";

    /** @param allocatedFor the UID of its first consumer */
    private record Claim(
            String name,
            List<DeviceRequestAllocationResult> devices,
            List<ResourceClaimConsumerReference> consumers,
            String allocatedFor) {
        Stream<PoolId> pools() {
            return devices.stream().map(PoolId::of).distinct();
        }
    }

    /** @param until {@link Instant#MAX} if it is not known */
    private record Use(Resources devices, Instant until) {}

    private final Scheduler scheduler;
    private final DeviceCatalog catalog;
    private final Runnable changed;
    private final Map<String, Claim> byUid = new HashMap<>();
    private final SetMultimap<PoolId, String> byPool = LinkedHashMultimap.create();
    private final SetMultimap<String, String> byConsumer = LinkedHashMultimap.create();
    private final Set<String> livePods = new HashSet<>();
    private final Map<String, Instant> unmanagedUntil = new HashMap<>();
    private final Map<String, Map<String, Use>> usesByNode = new HashMap<>();
    private Consumer<String> podListener = uid -> {};

    AllocatedClaims(Scheduler scheduler, DeviceCatalog catalog, Runnable changed) {
        this.scheduler = scheduler;
        this.catalog = catalog;
        this.changed = changed;
    }

    /** The handler, which also lets this see which pods live. */
    public WatchHandler<Pod> tap(WatchHandler<Pod> pods) {
        return new WatchHandler<>(
                Pod.class,
                pods.changed().andThen(pod -> saw(pod, !PodStates.terminal(pod))),
                pods.deleted().andThen(pod -> saw(pod, false)));
    }

    /** No allocation covers this pod, which is gone by the given time if it is being stopped. */
    public void count(Pod pod, @Nullable Instant until) {
        String uid = pod.getMetadata().getUid();
        Instant end = requireNonNullElse(until, Instant.MAX);
        if (hasClaims(pod) && !end.equals(unmanagedUntil.put(uid, end))) {
            recountFor(uid);
        }
    }

    public void release(Pod pod) {
        if (unmanagedUntil.remove(pod.getMetadata().getUid()) != null) {
            recountFor(pod.getMetadata().getUid());
        }
    }

    /** The listener hears the UID of each pod for which {@link #heldBy} may have changed. */
    public void onChange(Consumer<String> listener) {
        podListener = listener;
    }

    /** The devices that were allocated for a bound pod. */
    public Resources heldBy(Pod pod) {
        String uid = pod.getMetadata().getUid();
        return claims(byConsumer.get(uid))
                .filter(claim -> claim.allocatedFor().equals(uid))
                .flatMap(claim -> devicesOf(claim, catalog.on(pod.getSpec().getNodeName())))
                .map(catalog.classes::amountOf)
                .reduce(Resources.NONE, Resources::plus);
    }

    /** Says so if a device that was allocated for the pod is not published, whether or not this operator ever saw it. */
    public Optional<String> lostBy(Pod pod) {
        return claims(byConsumer.get(pod.getMetadata().getUid()))
                .flatMap(claim -> claim.devices().stream()
                        .filter(result -> !catalog.pools.publishes(PoolId.of(result), result.getDevice()))
                        .map(result -> "ResourceClaim " + claim.name() + " cannot be used. "
                                + PublishedDevice.describe(
                                        PoolId.of(result), result.getDevice(), PublishedDevice.GONE)))
                .findFirst();
    }

    static List<DeviceRequestAllocationResult> devicesOf(ResourceClaim claim) {
        return Optional.ofNullable(claim.getStatus())
                .map(ResourceClaimStatus::getAllocation)
                .map(AllocationResult::getDevices)
                .map(DeviceAllocationResult::getResults)
                .orElse(List.of());
    }

    void update(ResourceClaim seen, boolean deleted) {
        String uid = seen.getMetadata().getUid();
        Set<PoolId> pools = new HashSet<>();
        Claim before = byUid.remove(uid);
        if (before != null) {
            before.pools().forEach(pools::add);
            before.pools().forEach(pool -> byPool.remove(pool, uid));
            before.consumers().forEach(consumer -> byConsumer.remove(consumer.getUid(), uid));
        }
        List<DeviceRequestAllocationResult> devices = devicesOf(seen);
        if (!deleted && !devices.isEmpty()) {
            List<ResourceClaimConsumerReference> consumers = seen.getStatus().getReservedFor();
            String first = consumers.isEmpty() ? NOBODY : consumers.get(0).getUid();
            var claim = new Claim(
                    seen.getMetadata().getName(), devices, consumers, before == null ? first : before.allocatedFor());
            byUid.put(uid, claim);
            claim.pools().forEach(pools::add);
            claim.pools().forEach(pool -> byPool.put(pool, uid));
            consumers.forEach(consumer -> byConsumer.put(consumer.getUid(), uid));
        }
        recount(pools.stream());
        Stream.of(before, byUid.get(uid))
                .filter(Objects::nonNull)
                .map(Claim::allocatedFor)
                .distinct()
                .forEach(podListener);
    }

    /** Goes through all claims on the node, as two can take parts of one GPU. */
    void recount(String name) {
        NodeDevices node = catalog.on(name);
        Set<PublishedDevice> taken = Collections.newSetFromMap(new IdentityHashMap<>());
        Map<String, Use> uses = new LinkedHashMap<>();
        node.published().stream()
                .map(PublishedDevice::pool)
                .distinct()
                .flatMap(pool -> byPool.get(pool).stream())
                .distinct()
                .forEach(uid -> {
                    Claim claim = requireNonNull(byUid.get(uid));
                    if (!livePods.contains(claim.allocatedFor()) || unmanagedUntil.containsKey(claim.allocatedFor())) {
                        List<PublishedDevice> own = devicesOf(claim, node).toList();
                        node.counted()
                                .filter(device -> own.stream().anyMatch(device::overlaps) && taken.add(device))
                                .map(catalog.classes::amountOf)
                                .reduce(Resources::plus)
                                .ifPresent(devices -> uses.put(uid + "/" + name, new Use(devices, endOf(claim))));
                    }
                });
        Map<String, Use> before =
                requireNonNullElse(uses.isEmpty() ? usesByNode.remove(name) : usesByNode.put(name, uses), Map.of());
        if (!uses.equals(before)) {
            before.keySet().forEach(scheduler::vacate);
            uses.forEach((key, use) -> scheduler.occupy(
                    key, name, use.devices(), PodProfile.NONE, use.until().equals(Instant.MAX) ? null : use.until()));
            changed.run();
        }
    }

    /** The claim of a pod that has ended is overdue: Kubernetes frees it within moments. */
    private Instant endOf(Claim claim) {
        return claim.consumers().stream()
                .map(consumer -> "pods".equals(consumer.getResource()) && !livePods.contains(consumer.getUid())
                        ? Instant.EPOCH
                        : unmanagedUntil.getOrDefault(consumer.getUid(), Instant.MAX))
                .max(Comparator.naturalOrder())
                .orElse(Instant.MAX);
    }

    private void saw(Pod pod, boolean live) {
        String uid = pod.getMetadata().getUid();
        if (live ? hasClaims(pod) && livePods.add(uid) : livePods.remove(uid)) {
            recountFor(uid);
        }
    }

    private void recountFor(String pod) {
        recount(claims(byConsumer.get(pod)).flatMap(Claim::pools));
    }

    private void recount(Stream<PoolId> pools) {
        pools.flatMap(pool -> catalog.pools.nodesOf(pool).stream()).distinct().forEach(this::recount);
    }

    private Stream<Claim> claims(Set<String> uids) {
        return uids.stream().map(uid -> requireNonNull(byUid.get(uid)));
    }

    /** Administrative access takes a device from nobody. */
    private static Stream<PublishedDevice> devicesOf(Claim claim, NodeDevices node) {
        return node.published().stream()
                .filter(device -> claim.devices().stream()
                        .anyMatch(result -> !Boolean.TRUE.equals(result.getAdminAccess())
                                && device.is(PoolId.of(result), result.getDevice())));
    }

    /** The default scheduler makes a claim for an extended resource that a DeviceClass stands for. */
    private static boolean hasClaims(Pod pod) {
        return !pod.getSpec().getResourceClaims().isEmpty()
                || PodStates.status(pod).getExtendedResourceClaimStatus() != null;
    }
}
