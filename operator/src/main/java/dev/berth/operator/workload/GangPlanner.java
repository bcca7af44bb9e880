package dev.berth.operator.workload;

import dev.berth.api.AttemptRecord;
import dev.berth.api.AttemptRecord.PodSetRecord;
import dev.berth.api.Job;
import dev.berth.api.JobState;
import dev.berth.api.Outcome;
import dev.berth.mapping.AllocationMapping;
import dev.berth.mapping.ResourceCounter;
import dev.berth.operator.config.Settings;
import dev.berth.operator.devices.DeviceNeeds;
import dev.berth.operator.inventory.Inventory;
import dev.berth.operator.inventory.Volumes;
import dev.berth.operator.pods.Components;
import dev.berth.operator.pods.GangSpec;
import dev.berth.operator.pods.InvalidTemplateException;
import dev.berth.operator.pods.MergedPodTemplate;
import dev.berth.operator.pods.ReleaseMode;
import dev.berth.operator.pods.TaskGpus;
import dev.berth.scheduler.Allocation;
import dev.berth.scheduler.Hold;
import dev.berth.scheduler.Reason;
import dev.berth.scheduler.Resources;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Works out the pods of an attempt from its Job, its nodes and the templates of its partitions. */
final class GangPlanner {

    private final Settings settings;
    private final Inventory inventory;
    private final LaunchBackoff backoff;

    GangPlanner(Settings settings, Inventory inventory, LaunchBackoff backoff) {
        this.settings = settings;
        this.inventory = inventory;
        this.backoff = backoff;
    }

    GangPlan plan(Job job, AttemptRecord attempt, GangSpec.Identity identity) {
        try {
            return planOrThrow(job, attempt, identity);
        } catch (InvalidTemplateException changed) {
            Outcome unusable = Outcome.of(JobState.PENDING, Reason.PARTITION_CONFIG.word(), changed.getMessage());
            return new GangPlan(List.of(), List.of(), Optional.of(unusable));
        }
    }

    private GangPlan planOrThrow(Job job, AttemptRecord attempt, GangSpec.Identity identity) {
        String namespace = job.getMetadata().getNamespace();
        List<Job> components = Components.of(job);
        List<MergedPodTemplate> templates = templates(components, attempt);
        Allocation allocation = AllocationMapping.allocation(attempt);
        // Half of a gang must not sit on its nodes while the rest queues.
        boolean queues = attempt.podCount() == 1
                && backoff.lostRoom()
                && inventory.unmanagedPods().othersWait();
        List<GangSpec> sets = new ArrayList<>();
        List<TaskGpus> gpusByRank = new ArrayList<>();
        List<Hold> holds = new ArrayList<>();
        for (int set = 0; set < components.size(); set++) {
            MergedPodTemplate template = templates.get(set);
            Allocation.Pods pods = allocation.podSets().get(set);
            Volumes.Needs volumes = inventory.volumes().needs(namespace, template.spec(), pods.podCount());
            DeviceNeeds devices = inventory.devices().needs(namespace, template.spec(), pods.podCount());
            List<TaskGpus> gpus = taskGpus(components.get(set), template, devices, pods);
            gpusByRank.addAll(gpus);
            boolean delegated =
                    volumes.unbound() || devices.delegated() || gpus.stream().anyMatch(TaskGpus::needClaim);
            ReleaseMode release = queues ? ReleaseMode.QUEUED : ReleaseMode.of(template.spec(), delegated);
            var part = new GangSpec.Part(job.getSpec().components() == null ? List.of() : components, set, 0);
            sets.add(
                    new GangSpec(components.get(set), identity, attempt.number(), allocation, template, release, part));
            volumes.hold().or(devices::hold).ifPresent(holds::add);
        }
        return new GangPlan(
                sets,
                gpusByRank,
                holds.stream()
                        .findFirst()
                        .map(hold -> Outcome.of(JobState.PENDING, hold.reason().word(), hold.message())));
    }

    /** The template of each component, all with the longest grace period among them. */
    List<MergedPodTemplate> templates(List<Job> components, AttemptRecord attempt) {
        List<PodSetRecord> sets = attempt.allPodSets();
        if (sets.size() != components.size()) {
            throw new InvalidTemplateException("Its components have changed since it was placed.");
        }
        List<MergedPodTemplate> templates = IntStream.range(0, sets.size())
                .mapToObj(set -> template(components.get(set), sets.get(set).partition()))
                .toList();
        Duration longest =
                Collections.max(templates.stream().map(MergedPodTemplate::grace).toList());
        templates.forEach(template -> template.extendGrace(longest));
        return templates;
    }

    MergedPodTemplate template(Job job, String partition) {
        inventory.policies().templateFault(partition).ifPresent(fault -> {
            throw new InvalidTemplateException("Partition " + partition + " cannot be used: " + fault);
        });
        return new MergedPodTemplate(
                job.getSpec(),
                inventory
                        .policies()
                        .partition(partition)
                        .orElseThrow(() -> new InvalidTemplateException("Partition " + partition + " is gone.")));
    }

    private List<TaskGpus> taskGpus(
            Job component, MergedPodTemplate template, DeviceNeeds devices, Allocation.Pods pods) {
        Resources ofTemplate =
                new ResourceCounter(settings.gpus()).requestsOf(template.spec()).plus(devices.claimed());
        return pods.shares().stream()
                .map(share -> TaskGpus.of(
                        share,
                        component.getSpec().gpuType(),
                        ofTemplate,
                        inventory.devices().gpusOf(share.node()),
                        settings.gpus()))
                .toList();
    }
}
