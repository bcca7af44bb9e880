package dev.berth.operator.devices;

import io.fabric8.kubernetes.api.model.resource.v1.DeviceAttribute;
import io.fabric8.kubernetes.api.model.resource.v1.DeviceConstraint;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Searches one node, with all of its devices free, for a way to meet all of a pod's requests and their constraints. */
final class DeviceAssignment {
    enum Result {
        POSSIBLE,
        IMPOSSIBLE,
        TOO_MANY_WAYS
    }

    /** A constraint of the pod's claim with this number. Its devices have the same value of the attribute, or all differ. */
    record Rule(int claim, DeviceConstraint constraint) {
        Optional<String> attribute() {
            return Optional.ofNullable(constraint.getMatchAttribute())
                    .or(() -> Optional.ofNullable(constraint.getDistinctAttribute()));
        }

        boolean wantsSame() {
            return constraint.getMatchAttribute() != null;
        }

        boolean covers(Want want) {
            return want.claim() == claim
                    && (constraint.getRequests().isEmpty()
                            || constraint.getRequests().contains(want.request()));
        }

        Optional<DeviceAttribute> valueOf(PublishedDevice device) {
            return attribute().flatMap(device::attribute);
        }
    }

    /** So many of these devices, for a request of the pod's claim with this number. */
    record Want(int claim, String request, List<PublishedDevice> among, long count, boolean adminAccess) {}

    /** A node's devices and their values, each replaced by a number. Nodes of one shape have one result. */
    record Shape(List<List<Integer>> candidates, List<List<Integer>> values) {
        static Shape of(List<Want> wants, List<Rule> rules) {
            List<PublishedDevice> all =
                    wants.stream().flatMap(want -> want.among().stream()).toList();
            Map<Map.Entry<PoolId, String>, Integer> devices = new HashMap<>();
            Map<DeviceAttribute, Integer> values = new HashMap<>();
            return new Shape(
                    wants.stream()
                            .map(want -> want.among().stream()
                                    .map(device -> numberOf(Map.entry(device.pool(), device.name()), devices))
                                    .toList())
                            .toList(),
                    rules.stream()
                            .map(rule -> all.stream()
                                    .map(device -> rule.valueOf(device)
                                            .map(value -> numberOf(value, values))
                                            .orElse(-1))
                                    .toList())
                            .toList());
        }

        private static <T> int numberOf(T thing, Map<T, Integer> numbers) {
            return numbers.computeIfAbsent(thing, any -> numbers.size());
        }
    }

    private record Pick(Want want, PublishedDevice device) {}

    /** All that the search knows of a device. Of those that are alike in this, only one need be tried. */
    private record Traits(List<Boolean> suits, List<Optional<DeviceAttribute>> values, List<Want> pickedFor) {}

    /** The search runs on the loop. */
    private static final int MOST_STEPS = 1000;

    private final List<Want> wants;
    private final List<Rule> rules;
    private final Deque<Pick> picks = new ArrayDeque<>();
    private int steps;

    private DeviceAssignment(List<Want> wants, List<Rule> rules) {
        this.wants = wants;
        this.rules = rules;
    }

    static Result search(List<Want> wants, List<Rule> rules) {
        if (wants.stream().anyMatch(want -> want.among().size() < want.count())) {
            return Result.IMPOSSIBLE;
        }
        var search = new DeviceAssignment(wants, rules);
        if (search.meetFrom(0)) {
            return Result.POSSIBLE;
        }
        return search.steps > MOST_STEPS ? Result.TOO_MANY_WAYS : Result.IMPOSSIBLE;
    }

    private boolean meetFrom(int index) {
        return index == wants.size()
                || pick(index, wants.get(index).among(), wants.get(index).count());
    }

    private boolean pick(int index, List<PublishedDevice> among, long missing) {
        if (missing == 0) {
            return meetFrom(index + 1);
        }
        Want want = wants.get(index);
        List<PublishedDevice> open =
                among.stream().filter(device -> allows(want, device)).toList();
        Set<Traits> tried = new HashSet<>();
        for (int place = 0; place + missing <= open.size(); place++) {
            PublishedDevice device = open.get(place);
            if (tried.add(traitsOf(device))) {
                if (++steps > MOST_STEPS) {
                    return false;
                }
                picks.push(new Pick(want, device));
                if (pick(index, open.subList(place + 1, open.size()), missing - 1)) {
                    return true;
                }
                picks.pop();
            }
        }
        return false;
    }

    private boolean allows(Want want, PublishedDevice device) {
        return pickedFor(device).stream().allMatch(other -> mayShare(want, other))
                && rules.stream().filter(rule -> rule.covers(want)).allMatch(rule -> obeys(rule, device));
    }

    private static boolean mayShare(Want one, Want other) {
        return one.claim() != other.claim() && (one.adminAccess() || other.adminAccess());
    }

    /** As in the default scheduler, a device that lacks the attribute meets no constraint on it. */
    private boolean obeys(Rule rule, PublishedDevice device) {
        Optional<DeviceAttribute> value = rule.valueOf(device);
        return value.isPresent()
                && picks.stream()
                        .filter(pick -> rule.covers(pick.want()))
                        .allMatch(pick -> rule.valueOf(pick.device()).equals(value) == rule.wantsSame());
    }

    private Traits traitsOf(PublishedDevice device) {
        return new Traits(
                wants.stream()
                        .map(want -> want.among().stream().anyMatch(device::is))
                        .toList(),
                rules.stream().map(rule -> rule.valueOf(device)).toList(),
                pickedFor(device));
    }

    private List<Want> pickedFor(PublishedDevice device) {
        return picks.stream()
                .filter(pick -> pick.device().is(device))
                .map(Pick::want)
                .toList();
    }
}
