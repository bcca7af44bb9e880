package dev.berth.operator.workload;

import dev.berth.api.AttemptRecord;
import dev.berth.api.Job;
import dev.berth.api.JobStatus;
import dev.berth.mapping.NodeFilters;
import dev.berth.mapping.ResourceCounter;
import dev.berth.mapping.ShapeMapping;
import dev.berth.operator.attempts.AdmissionAdditions;
import dev.berth.operator.attempts.Attempt;
import dev.berth.operator.attempts.AttemptContext;
import dev.berth.operator.attempts.AttemptThrottle;
import dev.berth.operator.attempts.GangAttempt;
import dev.berth.operator.config.Settings;
import dev.berth.operator.devices.DeviceNeeds;
import dev.berth.operator.devices.Devices;
import dev.berth.operator.inventory.Inventory;
import dev.berth.operator.inventory.Volumes;
import dev.berth.operator.pods.Components;
import dev.berth.operator.pods.DeviceTolerations;
import dev.berth.operator.pods.GangSpec;
import dev.berth.operator.pods.InvalidTemplateException;
import dev.berth.operator.pods.MergedPodTemplate;
import dev.berth.operator.pods.PodLabels;
import dev.berth.operator.pods.ScriptPods;
import dev.berth.scheduler.Hold;
import dev.berth.scheduler.JobRequest;
import dev.berth.scheduler.NodeFilter;
import dev.berth.scheduler.PartitionChoice;
import dev.berth.scheduler.PodProfile;
import dev.berth.scheduler.PodRule;
import dev.berth.scheduler.PodSet;
import dev.berth.scheduler.PodSetShape;
import dev.berth.scheduler.Reason;
import io.fabric8.kubernetes.api.model.PodSpec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Berth's own kind of workload: a pod set for each component, with a pod on each node, made from the Job's spec and its partition's template. */
public final class JobWorkload implements Workload {
    private final AttemptContext context;
    private final Settings settings;
    private final Inventory inventory;
    private final LaunchBackoff backoff;
    private final GangPlanner planner;
    private final long id;
    private final PartitionSelection partitions;
    /** Those of the components that do not run in the partition of the first, by what their spec names. */
    private final Map<Optional<String>, PartitionSelection> otherPartitions = new HashMap<>();

    private boolean takenBeforeRestart;
    private boolean usesClaims;
    private AttemptThrottle.@Nullable Steps throttles;

    public JobWorkload(
            AttemptContext context, Inventory inventory, LaunchBackoff backoff, long id, @Nullable JobStatus stored) {
        this.context = context;
        this.settings = context.settings();
        this.inventory = inventory;
        this.backoff = backoff;
        this.planner = new GangPlanner(settings, inventory, backoff);
        this.id = id;
        this.partitions = new PartitionSelection(inventory.policies(), stored == null ? null : stored.partition());
        this.takenBeforeRestart = partitions.entered() != null;
    }

    @Override
    public @Nullable String partitions() {
        return otherPartitions.values().stream().allMatch(other -> other.entered() != null)
                ? partitions.entered()
                : null;
    }

    @Override
    public boolean usesClaims() {
        return usesClaims;
    }

    @Override
    public Optional<Hold> describe(Job job, JobRequest.Builder request) {
        List<Job> components = Components.of(job);
        List<Optional<String>> named = components.stream()
                .map(each -> Optional.ofNullable(each.getSpec().partition()))
                .toList();
        otherPartitions.keySet().removeIf(key -> key.equals(named.get(0)) || !named.contains(key));

        List<PodSet> sets = new ArrayList<>();
        List<Hold> obstacles = new ArrayList<>();
        Duration grace = Duration.ZERO;
        for (int set = 0; set < components.size(); set++) {
            Job component = components.get(set);
            PartitionSelection selection = named.get(set).equals(named.get(0))
                    ? partitions
                    : otherPartitions.computeIfAbsent(named.get(set), any -> selectionFor(component));
            var described = new Description(set, ShapeMapping.of(component.getSpec()));
            String whose = job.getSpec().components() == null ? "" : "Component " + set + ": ";
            describe(component, selection, described)
                    .ifPresent(hold -> obstacles.add(new Hold(hold.reason(), whose + hold.message())));
            sets.add(new PodSet(described.shape, described.choices));
            grace = Collections.max(List.of(grace, described.grace));
        }
        takenBeforeRestart = false;
        request.podSets(sets).grace(grace);
        return obstacles.stream().findFirst();
    }

    /** The status names only the first component's partition, and does so only once all components were taken. */
    private PartitionSelection selectionFor(Job component) {
        var selection = new PartitionSelection(inventory.policies(), null);
        return takenBeforeRestart
                ? new PartitionSelection(inventory.policies(), String.join(",", selection.wanted(component.getSpec())))
                : selection;
    }

    /** If no partition will do, it says what is wrong with the first. */
    private Optional<Hold> describe(Job job, PartitionSelection selection, Description set) {
        List<String> wanted = selection.wanted(job.getSpec());
        if (wanted.isEmpty()) {
            set.choices.add(PartitionChoice.of(""));
            return Optional.of(selection.noDefault());
        }

        List<Hold> obstacles = new ArrayList<>();
        for (String name : wanted) {
            selection.enter(name).or(() -> describePods(job, name, set)).ifPresent(obstacles::add);
        }
        if (set.choices.isEmpty()) {
            wanted.forEach(name -> set.choices.add(PartitionChoice.of(name)));
            return obstacles.stream().findFirst();
        }
        return Optional.empty();
    }

    @Override
    public void describeRunning(Job job, AttemptRecord attempt, JobRequest.Builder request) {
        try {
            List<Job> components = Components.of(job);
            List<MergedPodTemplate> templates = planner.templates(components, attempt);
            List<PodSet> sets = new ArrayList<>();
            for (int set = 0; set < components.size(); set++) {
                PartitionChoice choice = PartitionChoice.of(
                                attempt.allPodSets().get(set).partition())
                        .with(profile(job, templates.get(set), List.of()));
                sets.add(new PodSet(PodSetShape.builder().build(), List.of(choice)));
            }
            request.grace(templates.get(0).grace()).podSets(sets);
        } catch (InvalidTemplateException changed) {
            request.grace(MergedPodTemplate.DEFAULT_GRACE);
        }
    }

    @Override
    public Attempt attempt(Job job, AttemptRecord record, GangSpec.Identity identity, Consumer<Attempt> listener) {
        if (throttles == null) {
            throttles = new AttemptThrottle.Steps();
        }
        var creator = new JobPodCreator(
                context.loop(), context.api(), settings, job, record, () -> planner.plan(job, record, identity));
        return new GangAttempt(context, record, creator, throttles, listener);
    }

    private PodProfile profile(Job job, MergedPodTemplate template, List<PodRule> ofVolumes) {
        return inventory
                .profiles()
                .of(job.getMetadata().getNamespace(), PodLabels.of(job, id, template), template.spec(), ofVolumes);
    }

    private Optional<Hold> describePods(Job job, String name, Description set) {
        MergedPodTemplate template;
        try {
            template = planner.template(job, name);
        } catch (InvalidTemplateException unusable) {
            return Optional.of(new Hold(Reason.PARTITION_CONFIG, String.valueOf(unusable.getMessage())));
        }
        if (!template.hasImage()) {
            return Optional.of(
                    new Hold(Reason.NO_IMAGE, "It sets no image, and partition " + name + " has no defaultImage."));
        }
        PodSpec pod = template.spec();
        usesClaims |= !Volumes.claimsOf(pod).isEmpty() || Devices.concern(pod);
        Volumes.Needs volumes = inventory
                .volumes()
                .needs(
                        job.getMetadata().getNamespace(),
                        pod,
                        ShapeMapping.of(job.getSpec()).minNodes());
        DeviceNeeds devices = inventory
                .devices()
                .needs(
                        job.getMetadata().getNamespace(),
                        pod,
                        ShapeMapping.of(job.getSpec()).maxNodes());
        Optional<Hold> hold = volumes.hold().or(devices::hold);
        if (hold.isEmpty()) {
            AdmissionAdditions mutation = backoff.mutation(set.index);
            var demand = new ResourceCounter(settings.gpus()).demandOf(pod).plus(devices.claimed());
            for (NodeFilter asked : ShapeMapping.nodeFilters(job.getSpec())) {
                NodeFilter usable = NodeFilters.allOf(Stream.of(
                        asked,
                        NodeFilters.of(pod, DeviceTolerations.of(job.getSpec(), template, settings.gpus())),
                        volumes.nodes(),
                        devices.nodes(),
                        NodeFilters.ofLabels(mutation.nodeSelector())));
                set.choices.add(new PartitionChoice(
                        name,
                        demand.running().plus(mutation.extra()).plus(ScriptPods.overhead(job.getSpec(), settings)),
                        demand.floor(),
                        backoff.narrow(usable, template.partition()),
                        profile(job, template, volumes.rules())));
            }
            set.grace = template.grace();
            if (volumes.oneNode()) {
                set.shape = ShapeMapping.builder(job.getSpec()).nodes(1).build();
            }
        }
        return hold;
    }

    /** One pod set, as far as it has been worked out. */
    private static final class Description {
        final int index;
        final List<PartitionChoice> choices = new ArrayList<>();
        PodSetShape shape;
        Duration grace = Duration.ZERO;

        Description(int index, PodSetShape shape) {
            this.index = index;
            this.shape = shape;
        }
    }
}
