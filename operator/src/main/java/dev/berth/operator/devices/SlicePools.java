package dev.berth.operator.devices;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.resource.v1.Device;
import io.fabric8.kubernetes.api.model.resource.v1.ResourceSlice;
import io.fabric8.kubernetes.api.model.resource.v1.ResourceSliceSpec;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The cluster's ResourceSlices, by pool and by node. */
final class SlicePools {
    /** Stands for the node of devices that several nodes can reach. */
    static final String NO_NODE = "";

    /** @param fault why its devices cannot be counted, as the end of a sentence about one of them */
    record Slice(PoolId pool, List<Device> devices, Optional<String> fault) {}

    private final Map<PoolId, Map<String, ResourceSliceSpec>> byPool = new HashMap<>();
    private final Map<String, Set<PoolId>> poolsByNode = new HashMap<>();

    /** Stores or removes a slice, whose pool and node never change. It returns the nodes whose devices may be different now. */
    Set<String> update(ResourceSlice slice, boolean deleted) {
        PoolId pool = PoolId.of(slice.getSpec());
        String node = nodeOf(slice.getSpec());
        Map<String, ResourceSliceSpec> slices = byPool.computeIfAbsent(pool, any -> new TreeMap<>());
        slices.put(slice.getMetadata().getName(), slice.getSpec());
        Set<String> nodes = nodesOf(pool);
        Set<PoolId> pools = poolsByNode.computeIfAbsent(node, any -> new LinkedHashSet<>());
        pools.add(pool);
        if (deleted) {
            slices.remove(slice.getMetadata().getName());
            if (!nodesOf(pool).contains(node)) {
                pools.remove(pool);
            }
            byPool.remove(pool, Map.of());
            poolsByNode.remove(node, Set.of());
        }
        return nodes;
    }

    Set<String> nodesOf(PoolId pool) {
        return byPool.getOrDefault(pool, Map.of()).values().stream()
                .map(SlicePools::nodeOf)
                .collect(Collectors.toSet());
    }

    /** A node's slices, of the newest generation of each pool. */
    Stream<Slice> on(String node) {
        return poolsByNode.getOrDefault(node, Set.of()).stream().flatMap(pool -> {
            List<ResourceSliceSpec> current = newestOf(pool);
            return current.stream()
                    .filter(slice -> nodeOf(slice).equals(node))
                    .map(slice -> new Slice(pool, slice.getDevices(), faultOf(slice, current.size())));
        });
    }

    boolean publishes(PoolId pool, String device) {
        return newestOf(pool).stream()
                .flatMap(slice -> slice.getDevices().stream())
                .anyMatch(each -> each.getName().equals(device));
    }

    private List<ResourceSliceSpec> newestOf(PoolId pool) {
        Collection<ResourceSliceSpec> all = byPool.getOrDefault(pool, Map.of()).values();
        long newest = all.stream().mapToLong(SlicePools::generationOf).max().orElse(0);
        return all.stream().filter(slice -> generationOf(slice) == newest).toList();
    }

    private static Optional<String> faultOf(ResourceSliceSpec slice, int published) {
        long expected = slice.getPool().getResourceSliceCount();
        if (published < expected) {
            return Optional.of("cannot be used, as that pool is incomplete: it has %d of its %d ResourceSlices"
                    .formatted(published, expected));
        }
        return Optional.of("does not belong to one node, and Berth plans only devices that do")
                .filter(any -> nodeOf(slice).equals(NO_NODE));
    }

    private static long generationOf(ResourceSliceSpec slice) {
        return requireNonNullElse(slice.getPool().getGeneration(), 0L);
    }

    private static String nodeOf(ResourceSliceSpec slice) {
        return requireNonNullElse(slice.getNodeName(), NO_NODE);
    }
}
