package dev.berth.operator.devices;

import dev.berth.mapping.GpuNames;
import dev.berth.mapping.NodeFilters;
import dev.berth.mapping.Quantities;
import dev.berth.scheduler.NodeFilter;
import dev.berth.scheduler.Reason;
import dev.berth.scheduler.Resources;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.PodResourceClaim;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.resource.v1.DeviceClaim;
import io.fabric8.kubernetes.api.model.resource.v1.ResourceClaim;
import io.fabric8.kubernetes.api.model.resource.v1.ResourceClaimSpec;
import io.fabric8.kubernetes.api.model.resource.v1.ResourceClaimTemplate;
import io.fabric8.kubernetes.client.informers.cache.Cache;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Says what devices a pod needs, through its claims and its extended resources, and where it can have them. */
final class PodDevices {
    private final GpuNames gpus;

    private final RequestPlanner planner;
    private final ClaimPlanner claimPlanner;
    private final Map<String, ResourceClaimSpec> templates = new HashMap<>();
    private final Map<String, ResourceClaim> claims = new HashMap<>();

    PodDevices(GpuNames gpus, RequestPlanner planner, ClaimPlanner claimPlanner) {
        this.gpus = gpus;

        this.planner = planner;
        this.claimPlanner = claimPlanner;
    }

    void update(ResourceClaimTemplate template, boolean deleted) {
        templates.compute(
                Cache.metaNamespaceKeyFunc(template),
                (key, old) -> deleted ? null : template.getSpec().getSpec());
    }

    void update(ResourceClaim claim, boolean deleted) {
        claims.compute(
                Cache.metaNamespaceKeyFunc(claim), (key, old) -> deleted || claim.isMarkedForDeletion() ? null : claim);
    }

    DeviceNeeds ofResources(PodSpec pod, boolean mayClaim) {
        return extendedResourcesOf(pod)
                .map(name -> planner.plan(new RequestPlanner.ResourceRequest(name, gpus.isCounted(name), mayClaim)))
                .reduce(DeviceNeeds.NONE, DeviceNeeds::and);
    }

    static Stream<String> extendedResourcesOf(PodSpec pod) {
        return Stream.concat(pod.getInitContainers().stream(), pod.getContainers().stream())
                .map(Container::getResources)
                .filter(Objects::nonNull)
                .flatMap(resources -> resources.getLimits().entrySet().stream())
                .filter(limit -> limit.getKey().contains("/") && Quantities.whole(limit.getValue()) > 0)
                .map(Map.Entry::getKey)
                .distinct();
    }

    DeviceNeeds ofClaims(String namespace, PodSpec pod, int together) {
        List<String> ofTemplates = pod.getResourceClaims().stream()
                .map(PodResourceClaim::getResourceClaimTemplateName)
                .filter(Objects::nonNull)
                .toList();
        List<String> named = pod.getResourceClaims().stream()
                .map(PodResourceClaim::getResourceClaimName)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        DeviceNeeds needs = DeviceNeeds.NONE;
        List<ClaimPlanner.Claim> unallocated = new ArrayList<>();
        for (String name : ofTemplates) {
            ResourceClaimSpec spec = templates.get(namespace + "/" + name);
            if (spec == null) {
                return missing("ResourceClaimTemplate " + name, namespace);
            }
            unallocated.add(claim("ResourceClaimTemplate " + name, spec));
        }
        for (String name : named) {
            ResourceClaim claim = claims.get(namespace + "/" + name);
            if (claim == null) {
                return missing("ResourceClaim " + name, namespace);
            }
            if (together > 1) {
                return DeviceNeeds.held(
                        Reason.INVALID_DEVICE_REQUEST,
                        "The devices of ResourceClaim %s are on one node, so Berth cannot plan it for %d pods that start together. Use a ResourceClaimTemplate."
                                .formatted(name, together));
            }
            if (AllocatedClaims.devicesOf(claim).isEmpty()) {
                unallocated.add(claim("ResourceClaim " + name, claim.getSpec()));
            } else {
                needs = needs.and(ofAllocated(claim));
            }
        }
        return needs.and(claimPlanner.plan(unallocated));
    }

    /** Pods share a claim that they name. Once it is allocated, they go to its node and take nothing more. */
    private static DeviceNeeds ofAllocated(ResourceClaim claim) {
        NodeFilter reach = NodeFilters.allOf(
                Stream.ofNullable(claim.getStatus().getAllocation().getNodeSelector())
                        .map(NodeFilters::of));
        return new DeviceNeeds(Resources.NONE, reach, true, Optional.empty());
    }

    private static ClaimPlanner.Claim claim(String source, ResourceClaimSpec spec) {
        return new ClaimPlanner.Claim(source, Objects.requireNonNullElseGet(spec.getDevices(), DeviceClaim::new));
    }

    private static DeviceNeeds missing(String object, String namespace) {
        return DeviceNeeds.held(
                Reason.DEVICE_NOT_FOUND, "The %s does not exist in namespace %s.".formatted(object, namespace));
    }
}
