package dev.berth.operator.devices;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.Maps;
import dev.berth.mapping.GpuSupply;
import dev.berth.scheduler.GpuTypes;
import dev.berth.scheduler.Reason;
import dev.berth.scheduler.Resources;
import io.fabric8.kubernetes.api.model.resource.v1.DeviceRequest;
import io.fabric8.kubernetes.api.model.resource.v1.ExactDeviceRequest;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Turns one request for devices into a count that the engine plans, and the nodes that can meet it. */
final class RequestPlanner {
    private static final int MOST_REQUESTS = 256;

    /** A request for an extended resource, which the default scheduler may meet with a claim if it binds the pod. */
    record ResourceRequest(String name, boolean isGpu, boolean mayClaim) {}

    private record Selection(String deviceClass, List<String> selectors) {}

    /** What a selection finds on one node, and why it fails there if it does. */
    private record Found(NodeDevices among, List<PublishedDevice> devices, List<String> failures) {
        List<PublishedDevice> counted() {
            return devices.stream().filter(PublishedDevice::counted).toList();
        }
    }

    private final DeviceCatalog catalog;
    private final Cache<Selection, Map<String, Found>> found = cache();
    private final Cache<ExactDeviceRequest, DeviceNeeds> byRequest = cache();
    private final Cache<ResourceRequest, DeviceNeeds> byResource = cache();

    RequestPlanner(DeviceCatalog catalog) {
        this.catalog = catalog;
    }

    void devicesChanged() {
        byRequest.invalidateAll();
        byResource.invalidateAll();
    }

    /** The message of a hold completes a sentence about the request. */
    DeviceNeeds plan(DeviceRequest request) {
        return request.getExactly() == null
                ? refused("has firstAvailable, and Berth cannot plan which alternative the default scheduler takes.")
                : byRequest.get(request.getExactly(), this::plan);
    }

    /** The devices that could serve a request which {@link #plan} has accepted, by node. */
    Map<String, List<PublishedDevice>> candidates(ExactDeviceRequest request) {
        var selection = new Selection(request.getDeviceClassName(), Selectors.expressionsOf(request.getSelectors()));
        return Maps.transformValues(search(selection), Found::counted);
    }

    static boolean wantsAll(ExactDeviceRequest request) {
        return "All".equals(request.getAllocationMode());
    }

    static long countOf(ExactDeviceRequest request) {
        return requireNonNullElse(request.getCount(), 1L);
    }

    /** A pod that asks for an extended resource cannot have the devices that a node offers in another way. */
    DeviceNeeds plan(ResourceRequest request) {
        return byResource.get(request, any -> {
            Set<String> classes = catalog.classes.standingFor(request.name());
            Set<String> others = new HashSet<>();
            catalog.byNode().forEach((name, node) -> {
                if (offersOtherwise(node, request, classes)) {
                    others.add(name);
                }
            });
            return DeviceNeeds.except(others, request.mayClaim() && !classes.isEmpty());
        });
    }

    private static boolean offersOtherwise(NodeDevices node, ResourceRequest request, Set<String> classes) {
        if (!request.isGpu()) {
            return !request.mayClaim()
                    && node.counted().anyMatch(device -> !Collections.disjoint(device.classes(), classes));
        }
        var plugin = new GpuSupply.ExtendedResource(request.name());
        List<GpuSupply> gpus = node.gpus();
        long typesOfClass = gpus.stream()
                .filter(supply ->
                        supply.source() instanceof GpuSupply.DeviceClass each && classes.contains(each.name()))
                .count();
        // Of several types, the default scheduler would take any, whichever the engine had set aside.
        return !gpus.isEmpty()
                && gpus.stream().noneMatch(supply -> supply.source().equals(plugin))
                && !(request.mayClaim() && typesOfClass == 1);
    }

    private DeviceNeeds plan(ExactDeviceRequest request) {
        String name = request.getDeviceClassName();
        if (!catalog.classes.exists(name)) {
            return DeviceNeeds.held(Reason.DEVICE_NOT_FOUND, "names DeviceClass " + name + ", which does not exist.");
        }
        Optional<String> classFault = catalog.classes.faultOf(name);
        if (classFault.isPresent()) {
            return refused("cannot be planned. " + classFault.get());
        }
        var selection = new Selection(name, Selectors.expressionsOf(request.getSelectors()));
        try {
            catalog.selectors.check(selection.selectors());
        } catch (SelectorException error) {
            return refused(error.getMessage() + ".");
        }
        return request.getCapacity() != null
                ? refused("asks for part of a device's capacity, and Berth plans only whole devices.")
                : place(request, search(selection));
    }

    private DeviceNeeds place(ExactDeviceRequest request, Map<String, Found> byNode) {
        boolean all = wantsAll(request);
        long least = countOf(request);
        Map<String, List<PublishedDevice>> able = new TreeMap<>();
        List<String> unplannable = new ArrayList<>();
        byNode.forEach((node, here) -> {
            List<PublishedDevice> counted = here.counted();
            List<String> types = typesOf(counted.stream());
            boolean offeredTwice =
                    !here.among().plugins().isEmpty() && counted.stream().anyMatch(device -> device.gpuType() != null);
            if (offeredTwice) {
                // The plugin and the default scheduler would not know of each other's choice.
                unplannable.add(
                        "matches GPUs on node %s, which a device plugin gives out too. Ask for their extended resource."
                                .formatted(node));
            } else if (types.size() > 1) {
                // The default scheduler would take any of them, whichever type the engine had set aside.
                unplannable.add(
                        "matches %s on node %s, and Berth cannot plan which it gets. Add a selector for one of them."
                                .formatted(String.join(" and ", types), node));
            } else if (counted.size() >= least) {
                able.put(node, counted);
            }
        });
        if (able.isEmpty()) {
            return unplannable.isEmpty()
                    ? notFound(request.getDeviceClassName(), least, byNode.values())
                    : refused(unplannable.get(0));
        }
        if (able.values().stream().anyMatch(devices -> devices.get(0).gpuType() != null)) {
            able.values().removeIf(devices -> devices.get(0).gpuType() == null);
        }
        if (Boolean.TRUE.equals(request.getAdminAccess())) {
            return DeviceNeeds.on(able.keySet(), Resources.NONE);
        }
        List<Integer> sizes = able.values().stream().map(List::size).distinct().toList();
        if (all && sizes.size() > 1) {
            return refused("has allocationMode All, and nodes differ in how many devices that is. Give a count.");
        }
        return DeviceNeeds.on(
                able.keySet(),
                amountOf(able.values().stream().flatMap(List::stream).toList(), all ? sizes.get(0) : least));
    }

    /** So many out of these devices. They count in each class that has them all. */
    private Resources amountOf(List<PublishedDevice> devices, long count) {
        if (devices.get(0).gpuType() != null) {
            List<String> types = typesOf(devices.stream());
            return Resources.ofGpus(
                    types.contains(GpuTypes.ANY) ? GpuTypes.ANY : String.join(GpuTypes.OR, types), count);
        }
        Set<String> classes = new HashSet<>(devices.get(0).classes());
        devices.forEach(device -> classes.retainAll(device.classes()));
        return catalog.classes.amountOf(classes, count);
    }

    private static List<String> typesOf(Stream<PublishedDevice> devices) {
        return devices.map(device -> requireNonNullElse(device.gpuType(), "devices that are not GPUs"))
                .distinct()
                .sorted()
                .toList();
    }

    private static DeviceNeeds notFound(String deviceClass, long count, Collection<Found> nodes) {
        Stream<String> faults = Stream.concat(
                nodes.stream().flatMap(node -> node.failures().stream()),
                nodes.stream()
                        .flatMap(node -> node.devices().stream())
                        .filter(device -> !device.counted())
                        .map(PublishedDevice::describeFault));
        return DeviceNeeds.held(
                Reason.DEVICE_NOT_FOUND,
                "needs %d of DeviceClass %s, and no node has so many that match.%s"
                        .formatted(count, deviceClass, DeviceCatalog.some(faults)));
    }

    private Map<String, Found> search(Selection selection) {
        Map<String, Found> byNode = found.get(selection, any -> new TreeMap<>());
        byNode.keySet().retainAll(catalog.byNode().keySet());
        catalog.byNode()
                .forEach((name, node) -> byNode.compute(
                        name,
                        (any, known) -> known != null && known.among().equals(node) ? known : search(selection, node)));
        return byNode;
    }

    /** As in the default scheduler, a selector that fails on one device fails on its node. */
    private Found search(Selection selection, NodeDevices node) {
        String classFailure = node.failures().get(selection.deviceClass());
        if (classFailure != null) {
            return new Found(node, List.of(), List.of(classFailure));
        }
        try {
            return new Found(
                    node,
                    node.published().stream()
                            .filter(device -> device.classes().contains(selection.deviceClass())
                                    && catalog.selectors.select(
                                            selection.selectors(), device.pool().driver(), device.device()))
                            .toList(),
                    List.of());
        } catch (SelectorException error) {
            return new Found(node, List.of(), List.of("It " + error.getMessage() + "."));
        }
    }

    private static DeviceNeeds refused(String message) {
        return DeviceNeeds.held(Reason.INVALID_DEVICE_REQUEST, message);
    }

    static <K, V> Cache<K, V> cache() {
        return Caffeine.newBuilder()
                .maximumSize(MOST_REQUESTS)
                .executor(Runnable::run)
                .build();
    }
}
