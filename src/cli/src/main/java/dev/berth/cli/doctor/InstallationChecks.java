package dev.berth.cli.doctor;

import static dev.berth.cli.doctor.Finding.problem;
import static dev.berth.cli.doctor.Finding.warning;

import com.fasterxml.jackson.databind.JsonNode;
import dev.berth.api.Berth;
import dev.berth.cli.json.Json;
import dev.berth.cli.kube.ApiPath;
import dev.berth.cli.kube.KubeClient;
import dev.berth.cli.operator.OperatorApi;
import dev.berth.cli.operator.UnreachableException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Checks that what the Helm chart installs is present and works. */
record InstallationChecks(KubeClient kube, OperatorApi api, JsonNode serverVersion) {
    private static final int OLDEST_MINOR = 30;
    private static final List<String> RESOURCES =
            List.of("jobs", "partitions", "qoses", "accounts", "reservations", "checkpoints", "outputrequests");
    private static final String SELECTOR = "app.kubernetes.io/name=berth";
    private static final String INSTALL = "run helm upgrade --install, or apply install.yaml";
    private static final List<Policy> POLICIES = List.of(
            new Policy("berth-jobs", "users can change each other's jobs, and spec.user is ignored"),
            new Policy("berth-job-limits", "a job that passes a limit fails only after it was accepted"),
            new Policy("berth-account-users", "leaving out spec.user avoids an Account's rules for each user"),
            new Policy("berth-qos-users", "leaving out spec.user avoids a QOS's limits for each user"),
            new Policy("berth-pod-access", "users can enter each other's jobs"),
            new Policy("berth-script-secrets", "users can replace the scripts of each other's waiting jobs"),
            new Policy(
                    "berth-output-requests",
                    "whoever may create an OutputRequest reads kept output, even without the right to read logs"),
            new Policy("berth-leader", "a replica that was replaced can still start pods"));

    private record Policy(String name, String withoutIt) {}

    Stream<Finding> version() {
        // Some providers write 30+.
        int minor = Integer.parseInt("0" + serverVersion.path("minor").asText().replaceAll("\\D", ""));
        return minor >= OLDEST_MINOR
                ? Stream.empty()
                : Stream.of(problem(
                        "it is " + serverVersion.path("gitVersion").asText(),
                        "upgrade it to 1." + OLDEST_MINOR + " or later"));
    }

    Stream<Finding> resources() {
        List<String> served = kube.find(ApiPath.of("apis", Berth.GROUP, Berth.VERSION))
                .map(list -> list.findValuesAsText("name"))
                .orElse(List.of());
        List<String> missing =
                RESOURCES.stream().filter(it -> !served.contains(it)).toList();
        return missing.isEmpty()
                ? Stream.empty()
                : Stream.of(problem(
                        "the cluster has no CRD for " + String.join(", ", missing),
                        "run helm install, or apply install.yaml"));
    }

    Stream<Finding> admissionPolicy() {
        return Stream.of("validatingadmissionpolicies", "validatingadmissionpolicybindings")
                .flatMap(plural -> {
                    List<String> present =
                            kube.list(ApiPath.of("apis", "admissionregistration.k8s.io", "v1", plural)).stream()
                                    .map(policy -> policy.at("/metadata/name").asText())
                                    .toList();
                    return POLICIES.stream()
                            .filter(policy -> !present.contains(policy.name()))
                            .map(policy -> problem(
                                    plural + "/" + policy.name() + " is missing, so " + policy.withoutIt(), INSTALL));
                });
    }

    Stream<Finding> operator() {
        try {
            api.statistics();
            return deployment().flatMap(this::unfinishedRollout).stream();
        } catch (UnreachableException e) {
            return Stream.of(deployment()
                    .map(deployment -> silent(deployment, e))
                    .orElseGet(() ->
                            problem("it is not installed", INSTALL + "; for one that runs elsewhere, set BERTH_URL")));
        }
    }

    /** The old pod goes on answering for as long as its successor cannot start. */
    private Optional<Finding> unfinishedRollout(JsonNode deployment) {
        JsonNode status = deployment.path("status");
        int updated = status.path("updatedReplicas").asInt();
        int wanted = deployment.at("/spec/replicas").asInt();
        if (updated >= wanted
                && status.path("replicas").asInt() <= updated
                && status.path("availableReplicas").asInt() >= wanted) {
            return Optional.empty();
        }

        String namespace = deployment.at("/metadata/namespace").asText();
        String remedy =
                "see why in kubectl describe deployment,pods --selector " + SELECTOR + " --namespace " + namespace;
        Optional<String> cause = Stream.concat(
                        kube.list(ApiPath.pods(namespace).with("labelSelector", SELECTOR)).stream()
                                .map(pod -> pod.at("/status/containerStatuses/0/state/waiting/reason")
                                        .asText())
                                .filter(reason -> reason.matches(".*(BackOff|Err|Invalid).*")),
                        status.path("conditions")
                                .valueStream()
                                .map(condition -> condition.path("reason").asText())
                                .filter(List.of("ProgressDeadlineExceeded", "FailedCreate")::contains))
                .findFirst();
        return Optional.of(cause.map(reason -> problem("its rollout is stuck in " + reason, remedy))
                .orElseGet(() -> warning("its rollout has not finished", "wait, or " + remedy)));
    }

    private Finding silent(JsonNode deployment, UnreachableException failure) {
        String namespace = deployment.at("/metadata/namespace").asText();
        String target = deployment.at("/metadata/name").asText() + " --namespace " + namespace;
        if (deployment.at("/spec/replicas").asInt() == 0) {
            return problem("it is scaled to no pods", "kubectl scale --replicas 1 deployment " + target);
        }
        List<JsonNode> pods = kube.list(ApiPath.pods(namespace).with("labelSelector", SELECTOR));
        if (pods.isEmpty()) {
            return problem("it has no pod", "see why in kubectl describe deployment " + target);
        }
        JsonNode status = pods.get(0).path("status");
        JsonNode waiting = status.at("/containerStatuses/0/state/waiting");
        if (waiting.path("reason").asText().contains("Image")) {
            return problem(
                    "its image, " + status.at("/containerStatuses/0/image").asText() + ", cannot be pulled",
                    "push it where the nodes can pull it, and set the values image.repository and imagePullSecrets");
        }
        return status.path("conditions")
                .valueStream()
                .filter(condition -> condition.path("reason").asText().equals("Unschedulable"))
                .findFirst()
                .map(condition -> problem(
                        "its pod has no node: " + condition.path("message").asText(),
                        "make room, or change the values resources, tolerations or history.volume"))
                .orElseGet(() -> problem(
                        Json.text(waiting, "reason")
                                .map(reason -> "its pod is in " + reason)
                                .orElse(failure.getMessage()),
                        "see why in kubectl logs deployment/" + target));
    }

    Stream<Finding> history() {
        if (!api.statistics().history().reachable()) {
            String ofCopy = deployment()
                    .filter(deployment -> deployment.findValuesAsText("name").contains("BERTH_HISTORY_COPY"))
                    .map(deployment ->
                            ". If it waits for the copy from SQLite, see kubectl logs job/berth-history-copy "
                                    + "--namespace "
                                    + deployment.at("/metadata/namespace").asText()
                                    + ", and repeat helm upgrade unless that Job still runs")
                    .orElse("");
            return Stream.of(problem(
                    "the operator cannot reach its database",
                    "check the values history.postgresql or history.volume; the operator's log has the cause"
                            + ofCopy));
        }
        return deployment().stream()
                .map(deployment -> deployment.at("/spec/template/spec"))
                .filter(pod -> pod.findValue("persistentVolumeClaim") == null
                        && !pod.findValuesAsText("name").contains("BERTH_HISTORY_URL"))
                .map(pod -> warning(
                        "it has no volume, and is lost whenever the operator's pod is replaced",
                        "set the value history.volume.storageClass or history.postgresql.url"));
    }

    private Optional<JsonNode> deployment() {
        return kube.list(ApiPath.of("apis", "apps", "v1", "deployments").with("labelSelector", SELECTOR)).stream()
                .findFirst();
    }
}
