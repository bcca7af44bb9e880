package dev.berth.operator.workload;

import dev.berth.api.AttemptRecord;
import dev.berth.api.Job;
import dev.berth.api.Outcome;
import dev.berth.operator.attempts.CreateErrors;
import dev.berth.operator.attempts.GangMember;
import dev.berth.operator.attempts.PodSource;
import dev.berth.operator.cluster.ApiServerClient;
import dev.berth.operator.cluster.FlowKeys;
import dev.berth.operator.config.Settings;
import dev.berth.operator.loop.Loop;
import dev.berth.operator.loop.RetryingCall;
import dev.berth.operator.pods.AttemptNames;
import dev.berth.operator.pods.OwnedResources;
import dev.berth.operator.pods.PodFactory;
import dev.berth.slurm.WarningSignal;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodSpec;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Creates the pods of one attempt at a Berth Job, after the objects that they need. A repeated create is harmless. */
final class JobPodCreator implements PodSource {
    private final Loop loop;
    private final ApiServerClient api;
    private final Settings settings;

    private final Job job;
    private final int attempt;
    private final int size;
    private final Supplier<GangPlan> planner;

    private @Nullable Launch launch;
    private @Nullable Outcome failure;
    private @Nullable String delay;
    private boolean restricted;
    /** It is not known whether an earlier operator made a disruption budget. */
    private boolean drainsWait = true;

    /** What is needed only until the pods run. */
    private record Launch(
            GangPlan plan, List<PodFactory> factories, Deque<HasMetadata> toCreate, Set<GangMember> created) {}

    /** The planner is asked only when the pods are due, as a wide array has thousands of attempts. */
    JobPodCreator(
            Loop loop,
            ApiServerClient api,
            Settings settings,
            Job job,
            AttemptRecord attempt,
            Supplier<GangPlan> planner) {
        this.loop = loop;
        this.api = api;
        this.settings = settings;
        this.job = job;
        this.attempt = attempt.number();
        this.size = attempt.podCount();
        this.planner = planner;
    }

    @Override
    public List<String> podNames() {
        return IntStream.range(0, size)
                .mapToObj(AttemptNames.of(job, attempt)::pod)
                .toList();
    }

    @Override
    public Optional<Outcome> provide(List<GangMember> members, RetryingCall call) {
        Deque<HasMetadata> toCreate = launch().toCreate();
        Set<GangMember> created = launch().created();
        if (failure != null) {
            return Optional.of(failure);
        }
        if (toCreate.isEmpty()) {
            for (GangMember member : members) {
                if (!member.everSeen() && !created.contains(member) && member.call.ready()) {
                    // If it exists already, the watch will bring it.
                    create(member.call, podOf(member), member::saw, () -> created.add(member));
                }
            }
        } else {
            create(call, toCreate.element(), answer -> toCreate.remove(), toCreate::remove);
        }
        return Optional.empty();
    }

    @Override
    public Optional<String> delay() {
        return Optional.ofNullable(delay);
    }

    @Override
    public PodSpec asRequested(GangMember member) {
        return (launch().factories().isEmpty() ? member.pod().orElseThrow() : podOf(member)).getSpec();
    }

    @Override
    public boolean queued() {
        return launch().plan().queued();
    }

    @Override
    public boolean runsAgent() {
        return job.getSpec().script() != null && settings.agentImage().isPresent();
    }

    @Override
    public Optional<WarningSignal> warningSignal() {
        return Optional.ofNullable(job.getSpec().signal()).map(WarningSignal::parse);
    }

    @Override
    public void started() {
        launch = null;
    }

    /** Whatever this fails to delete goes with the Job. */
    @Override
    public void cleanUp() {
        ownedResources()
                .forEach(resource ->
                        loop.call(FlowKeys.of(job), () -> api.delete(resource), existed -> {}, error -> {}));
    }

    private Launch launch() {
        if (launch == null) {
            GangPlan plan = planner.get();
            plan.obstacle().ifPresent(this::fail);
            drainsWait = plan.podSets().isEmpty() || plan.drainsWait();
            List<PodFactory> factories = plan.podSets().stream()
                    .map(set -> new PodFactory(settings, set))
                    .toList();
            Deque<HasMetadata> toCreate = new ArrayDeque<>(ownedResources());
            factories.stream().findFirst().flatMap(PodFactory::scriptSecret).ifPresent(toCreate::add);
            plan.gpusByRank().stream()
                    .distinct()
                    .flatMap(each -> each.claimTemplate(job).stream())
                    .forEach(toCreate::add);
            launch = new Launch(plan, factories, toCreate, new HashSet<>());
        }
        return launch;
    }

    private void fail(Outcome outcome) {
        failure = Objects.requireNonNullElse(failure, outcome);
    }

    private List<HasMetadata> ownedResources() {
        return OwnedResources.of(job, attempt, size, drainsWait);
    }

    private Pod podOf(GangMember member) {
        return launch().factories()
                .get(member.podSet)
                .pod(member.rank, launch().plan().gpusByRank().get(member.rank), restricted);
    }

    private <T extends HasMetadata> void create(
            RetryingCall call, T object, Consumer<T> onCreated, Runnable onExisting) {
        boolean sentRestricted = restricted;
        call.run(() -> api.create(object), onCreated, error -> {
            if (error.conflict() && error.message().endsWith("already exists")) {
                onExisting.run();
            } else if (!sentRestricted && CreateErrors.demandsRestrictedLevel(error)) {
                // A cluster's default level shows on no namespace, so only a refusal tells.
                restricted = true;
            } else {
                delay = error.message();
                CreateErrors.outcomeOf(error).ifPresent(this::fail);
            }
        });
    }
}
