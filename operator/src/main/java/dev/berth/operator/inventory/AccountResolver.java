package dev.berth.operator.inventory;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.berth.api.AccountSpec;
import dev.berth.api.Berth;
import dev.berth.api.Job;
import dev.berth.api.JobStatus;
import dev.berth.operator.memory.SharedValues;
import dev.berth.operator.pods.Components;
import dev.berth.operator.pods.JobAssociation;
import dev.berth.scheduler.Hold;
import dev.berth.scheduler.Qos;
import dev.berth.scheduler.Reason;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says which account a job may charge. */
public final class AccountResolver {
    /** With a hold, the association only fills the job's status. */
    public record Answer(JobAssociation association, Optional<Hold> hold) {}

    private final Map<String, AccountSpec> accounts;
    private final boolean usersAreChecked;
    private final AssignedPosixIds assignedIds;
    private final Map<String, Map<String, AccountSpec.User>> byUser = new HashMap<>();
    private final Map<String, Set<String>> byNamespace = new HashMap<>();
    private final Map<String, String> onlyWithUser = new HashMap<>();

    /** Without the admission policy anyone could write any name, so {@code spec.user} is then ignored. */
    AccountResolver(Map<String, AccountSpec> accounts, boolean usersAreChecked) {
        this.accounts = accounts;
        this.usersAreChecked = usersAreChecked;
        this.assignedIds = new AssignedPosixIds(accounts);
        accounts.forEach((name, account) -> {
            Stream.ofNullable(account.users())
                    .flatMap(List::stream)
                    .forEach(user -> byUser.computeIfAbsent(user.name(), key -> new TreeMap<>())
                            .put(name, user));
            if (!Boolean.TRUE.equals(account.requireUser())) {
                Stream.ofNullable(account.namespaces())
                        .flatMap(List::stream)
                        .forEach(namespace -> byNamespace
                                .computeIfAbsent(namespace, key -> new TreeSet<>())
                                .add(name));
            } else {
                Stream.ofNullable(account.namespaces())
                        .flatMap(List::stream)
                        .forEach(namespace -> onlyWithUser.putIfAbsent(namespace, name));
            }
        });
    }

    public Answer associationOf(Job job) {
        String namespace = job.getMetadata().getNamespace();
        String user = usersAreChecked ? job.getSpec().user() : null;
        String named = job.getSpec().account();
        List<String> open = accounts.isEmpty() ? List.of(namespace) : openTo(user, namespace);
        Optional<String> account = open.stream()
                .filter(candidate -> named == null || candidate.equals(named))
                .findFirst();
        if (account.isPresent()) {
            JobAssociation association =
                    association(account.get(), user, job.getSpec().qos());
            return new Answer(
                    association, foreignId(job, association).map(message -> new Hold(Reason.INVALID_ACCOUNT, message)));
        }
        String who = (user == null ? "" : "user " + user + " or ") + "namespace " + namespace;
        String message = open.isEmpty()
                ? "No account is open to " + who + "."
                : "Account %s is not open to %s, who may use: %s.".formatted(named, who, String.join(", ", open));
        // Under no name that an account can have, so that it counts against nobody's limits.
        return new Answer(
                new JobAssociation("", user, requireNonNullElse(job.getSpec().qos(), Qos.NORMAL), null),
                Optional.of(new Hold(Reason.INVALID_ACCOUNT, message)));
    }

    /** Who pays for a pod that went round the queue. An account that demands a user is no way out. */
    public Optional<String> accountListing(String namespace) {
        return byNamespace.getOrDefault(namespace, Set.of()).stream()
                .findFirst()
                .or(() -> Optional.ofNullable(onlyWithUser.get(namespace)));
    }

    /** Who paid when the status was written. What runs goes on being charged so. */
    public JobAssociation storedAssociation(Job job) {
        JobStatus stored = job.getStatus();
        if (stored == null || stored.account() == null) {
            return associationOf(job).association();
        }
        return association(
                stored.account(), stored.user() == null ? null : job.getSpec().user(), stored.qos());
    }

    /** Where Accounts give IDs, the admission policy lets only an administrator submit a Job without a user. */
    private Optional<String> foreignId(Job job, JobAssociation association) {
        if (association.user() == null
                || job.getMetadata().getAnnotations().containsKey(Berth.OWN_IDENTITY_ANNOTATION)) {
            return Optional.empty();
        }
        return Components.of(job).stream()
                .flatMap(component -> assignedIds
                        .foreignId(
                                component.getSpec().template(),
                                job.getMetadata().getNamespace(),
                                association,
                                byUser.getOrDefault(association.user(), Map.of())
                                        .values())
                        .stream())
                .findFirst();
    }

    /** The default comes first: an account that lists both the user and the namespace, else the user, else the namespace. */
    private List<String> openTo(@Nullable String user, String namespace) {
        Set<String> own = byUser.getOrDefault(user, Map.of()).keySet();
        Predicate<String> listsNamespace = account -> requireNonNullElse(
                        requireNonNull(accounts.get(account)).namespaces(), List.<String>of())
                .contains(namespace);
        return Stream.of(
                        own.stream().filter(listsNamespace),
                        own.stream(),
                        byNamespace.getOrDefault(namespace, Set.of()).stream())
                .flatMap(names -> names)
                .distinct()
                .toList();
    }

    private JobAssociation association(String account, @Nullable String user, @Nullable String qos) {
        return SharedValues.of(
                new JobAssociation(account, user, qos != null ? qos : defaultQos(account), member(account, user)));
    }

    /** A user keeps their IDs under an account that gives them none, or naming that account would shed them. */
    private AccountSpec.@Nullable User member(String account, @Nullable String user) {
        Map<String, AccountSpec.User> entries = byUser.getOrDefault(user, Map.of());
        AccountSpec.User own = entries.get(account);
        return Stream.concat(Stream.ofNullable(own), entries.values().stream())
                .filter(AccountSpec.User::hasIds)
                .findFirst()
                .map(ids -> new AccountSpec.User(
                        ids.name(),
                        own == null ? null : own.alias(),
                        own == null ? null : own.shares(),
                        own == null ? null : own.limits(),
                        ids.uid(),
                        ids.gid(),
                        ids.groups()))
                .orElse(own);
    }

    private String defaultQos(String account) {
        return Stream.iterate(
                        accounts.get(account),
                        Objects::nonNull,
                        below -> below.parent() == null ? null : accounts.get(below.parent()))
                .limit(accounts.size()) // The parents may form a cycle.
                .map(AccountSpec::defaultQos)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(Qos.NORMAL);
    }
}
