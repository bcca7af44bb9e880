package dev.berth.e2e.bench;

import static org.awaitility.Awaitility.await;

import dev.berth.api.Berth;
import dev.berth.api.Job;
import dev.berth.testkit.WatchEvents;
import io.fabric8.kubernetes.client.Watch;
import java.time.Duration;
import java.util.List;

/** Times the way from sending an object until a watch shows its pods bound, in the namespace "default". */
final class StartTimer {

    private final BenchmarkCluster rig;
    private int probes;

    StartTimer(BenchmarkCluster rig) {
        this.rig = rig;
    }

    /** A Job with these fields, as JSON. */
    double secondsForJob(String spec, int pods) {
        String name = "probe" + ++probes;
        double seconds = secondsUntilBound(name, pods, () -> rig.submit("default", name, spec));
        // The next probe must not pay for this one's start and end.
        var job = rig.client().resources(Job.class).inNamespace("default").withName(name);
        await().atMost(Duration.ofMinutes(2)).until(() -> job.get().getStatus().startTime() != null);
        return seconds;
    }

    double secondsForBatchJob() {
        String name = "probe" + ++probes;
        String json = """
                {"metadata": {"name": "%s"}, "spec": {"template": {"metadata": {"labels": {"%s": "%1$s"}}, "spec": {%s}}}}""".formatted(name, Berth.JOB_NAME_LABEL, JobRunner.podSpec(0));
        double seconds = secondsUntilBound(name, 1, () -> rig.post("/apis/batch/v1/namespaces/default/jobs", json));
        var job = rig.client().batch().v1().jobs().inNamespace("default").withName(name);
        await().atMost(Duration.ofMinutes(2)).until(() -> job.get().getStatus().getCompletionTime() != null);
        return seconds;
    }

    /** A pod that is created on its node. */
    double secondsForBarePod() {
        String name = "probe" + ++probes;
        String pod = """
                {"metadata": {"name": "%s", "labels": {"%s": "%1$s"}}, "spec": {"nodeName": "n0", %s}}""".formatted(name, Berth.JOB_NAME_LABEL, JobRunner.podSpec(0));
        return secondsUntilBound(name, 1, () -> rig.post("/api/v1/namespaces/default/pods", pod));
    }

    static double millisAt(int percentile, List<Double> seconds) {
        return seconds.stream().sorted().toList().get(seconds.size() * percentile / 100) * 1000;
    }

    private double secondsUntilBound(String name, int pods, Runnable submit) {
        CompletionCounter finish = new CompletionCounter(pods);
        var own = rig.client().pods().inNamespace("default").withLabel(Berth.JOB_NAME_LABEL, name);
        try (Watch watch = WatchEvents.follow(own, pod -> {
            if (pod.getSpec().getNodeName() != null) {
                finish.arrive(pod.getMetadata().getName());
            }
        })) {
            long start = System.nanoTime();
            submit.run();
            return finish.secondsSince(start);
        }
    }
}
