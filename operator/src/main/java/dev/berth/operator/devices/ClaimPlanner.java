package dev.berth.operator.devices;

import com.github.benmanes.caffeine.cache.Cache;
import dev.berth.operator.devices.DeviceAssignment.Result;
import dev.berth.operator.devices.DeviceAssignment.Rule;
import dev.berth.operator.devices.DeviceAssignment.Shape;
import dev.berth.operator.devices.DeviceAssignment.Want;
import dev.berth.scheduler.Reason;
import dev.berth.scheduler.Resources;
import io.fabric8.kubernetes.api.model.resource.v1.DeviceClaim;
import io.fabric8.kubernetes.api.model.resource.v1.DeviceRequest;
import io.fabric8.kubernetes.api.model.resource.v1.ExactDeviceRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Plans all of a pod's unallocated claims together. Their constraints, and requests for the same devices, rule nodes out. */
final class ClaimPlanner {
    /** @param source the kind and name of the object that has it */
    record Claim(String source, DeviceClaim devices) {}

    private final DeviceCatalog catalog;
    private final RequestPlanner requests;
    private final Cache<List<Claim>, DeviceNeeds> byClaims = RequestPlanner.cache();

    ClaimPlanner(DeviceCatalog catalog, RequestPlanner requests) {
        this.catalog = catalog;
        this.requests = requests;
    }

    void devicesChanged() {
        byClaims.invalidateAll();
    }

    DeviceNeeds plan(List<Claim> claims) {
        return claims.isEmpty() ? DeviceNeeds.NONE : byClaims.get(claims, this::planAnew);
    }

    private DeviceNeeds planAnew(List<Claim> claims) {
        List<DeviceNeeds> ofEach = claims.stream()
                .flatMap(claim -> claim.devices().getRequests().stream()
                        .map(request -> requests.plan(request)
                                .introduced("The request %s of %s ".formatted(request.getName(), claim.source()))))
                .toList();
        DeviceNeeds needs = ofEach.stream().reduce(DeviceNeeds.NONE, DeviceNeeds::and);
        List<Rule> rules = IntStream.range(0, claims.size())
                .boxed()
                .flatMap(claim -> claims.get(claim).devices().getConstraints().stream()
                        .map(constraint -> new Rule(claim, constraint)))
                .toList();
        boolean independent = ofEach.isEmpty() || (ofEach.size() == 1 && rules.isEmpty());
        return independent || needs.hold().isPresent() ? needs : needs.and(together(claims, rules));
    }

    private DeviceNeeds together(List<Claim> claims, List<Rule> rules) {
        String sources = claims.stream().map(Claim::source).distinct().collect(Collectors.joining(" and "));
        if (rules.stream().anyMatch(rule -> rule.attribute().isEmpty())) {
            return DeviceNeeds.held(
                    Reason.INVALID_DEVICE_REQUEST,
                    "A constraint of %s has neither matchAttribute nor distinctAttribute, and Berth knows no other."
                            .formatted(sources));
        }
        List<Function<String, Want>> wants = wantsByNode(claims);
        Set<String> able = new HashSet<>();
        Map<Shape, Result> results = new HashMap<>();
        for (String node : catalog.byNode().keySet()) {
            List<Want> here = wants.stream().map(want -> want.apply(node)).toList();
            if (results.computeIfAbsent(Shape.of(here, rules), any -> DeviceAssignment.search(here, rules))
                    == Result.POSSIBLE) {
                able.add(node);
            }
        }
        if (!able.isEmpty()) {
            return DeviceNeeds.on(able, Resources.NONE);
        }
        return results.containsValue(Result.TOO_MANY_WAYS)
                ? DeviceNeeds.held(
                        Reason.INVALID_DEVICE_REQUEST,
                        "Berth gave up its search for devices that meet all requests of %s at once%s."
                                .formatted(sources, describe(rules)))
                : DeviceNeeds.held(
                        Reason.DEVICE_NOT_FOUND,
                        "No node has devices that meet all requests of %s at once%s."
                                .formatted(sources, describe(rules)));
    }

    private List<Function<String, Want>> wantsByNode(List<Claim> claims) {
        List<Function<String, Want>> wants = new ArrayList<>();
        for (int index = 0; index < claims.size(); index++) {
            int claim = index;
            for (DeviceRequest request : claims.get(claim).devices().getRequests()) {
                ExactDeviceRequest exactly = request.getExactly();
                Map<String, List<PublishedDevice>> candidates = requests.candidates(exactly);
                wants.add(node -> {
                    List<PublishedDevice> among = candidates.getOrDefault(node, List.of());
                    long count = RequestPlanner.wantsAll(exactly)
                            ? Math.max(1, among.size())
                            : RequestPlanner.countOf(exactly);
                    return new Want(
                            claim, request.getName(), among, count, Boolean.TRUE.equals(exactly.getAdminAccess()));
                });
            }
        }
        return wants;
    }

    private static String describe(List<Rule> rules) {
        return rules.isEmpty()
                ? ""
                : rules.stream()
                        .map(rule -> (rule.wantsSame() ? "matchAttribute " : "distinctAttribute ")
                                + rule.attribute().orElseThrow())
                        .distinct()
                        .collect(Collectors.joining(" and ", ", with ", ""));
    }
}
