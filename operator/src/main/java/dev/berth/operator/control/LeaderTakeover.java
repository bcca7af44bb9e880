package dev.berth.operator.control;

import dev.berth.api.Berth;
import dev.berth.api.Checkpoint;
import dev.berth.api.CheckpointSpec;
import dev.berth.api.Job;
import dev.berth.api.StoredProgress;
import dev.berth.history.History;
import dev.berth.history.HistoryUnavailableException;
import dev.berth.operator.cluster.ApiServerClient;
import dev.berth.operator.cluster.ClosedConnections;
import dev.berth.operator.loop.ThreadLoop;
import dev.berth.operator.recording.StatusRestorer;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jboss.logging.Logger;

/** What a new leader does before it schedules. Each step blocks. */
public final class LeaderTakeover {
    private static final Logger LOG = Logger.getLogger(LeaderTakeover.class);
    private static final Duration RETRY = Duration.ofSeconds(1);

    /**
     * What history knows and a cluster that was restored from a backup may not.
     *
     * @param jobs those whose status has been rebuilt
     */
    public record Recovered(long highestId, List<Job> jobs) {
        public static final Recovered NOTHING = new Recovered(0, List.of());
    }

    private final ApiServerClient api;
    private final History history;

    public LeaderTakeover(ApiServerClient api, History history) {
        this.api = api;
        this.history = history;
    }

    /**
     * Puts this replica's name on the Checkpoint, as {@link Berth#LEADER_ANNOTATION}. From then on the API server lets
     * no other start a pod, so a watch that has caught up afterwards misses none.
     */
    public Checkpoint fence(ThreadLoop.Gate lease) throws InterruptedException {
        while (true) {
            lease.await();
            try {
                return api.checkpoint().map(api::update).orElseGet(() -> api.create(firstCheckpoint()));
            } catch (KubernetesClientException error) {
                LOG.warnf("Could not sign the checkpoint, and will try again: %s", error.getMessage());
                Thread.sleep(RETRY.toMillis());
            }
        }
    }

    /** Scheduling does not wait for a database that is down. */
    public Recovered recover(List<Job> unfinished, Instant checkpointed) {
        long highestId = 0;
        List<Job> rebuilt = new ArrayList<>();
        try {
            highestId = history.highestId();
            Map<String, Integer> launches = history.launchesOfJobsEndedSince(checkpointed);
            List<Job> behind = unfinished.stream()
                    .filter(job -> launchesOf(job)
                            < launches.getOrDefault(
                                    StoredProgress.Origin.of(job).uid(), 0))
                    .toList();
            var records = history.lastRecords(behind.stream()
                    .map(job -> StoredProgress.Origin.of(job).uid())
                    .toList());
            for (Job job : behind) {
                Optional.ofNullable(records.get(StoredProgress.Origin.of(job).uid()))
                        .flatMap(rows -> StatusRestorer.of(job, rows))
                        .map(status -> ClosedConnections.retrying(() -> api.writeStatus(job, status)))
                        .ifPresent(rebuilt::add);
            }
        } catch (HistoryUnavailableException down) {
            LOG.warnf("Starting without a look at history: %s", down.getMessage());
        }
        return new Recovered(highestId, rebuilt);
    }

    /** A Job without status may have lost it, so it is behind whatever history has. */
    private static int launchesOf(Job job) {
        return job.getStatus() == null
                ? -1
                : Optional.ofNullable(job.getStatus().progress())
                        .map(StoredProgress::launches)
                        .orElse(0);
    }

    private static Checkpoint firstCheckpoint() {
        Checkpoint first = new Checkpoint();
        first.setMetadata(new ObjectMetaBuilder().withName(Checkpoint.NAME).build());
        first.setSpec(new CheckpointSpec(1, Instant.EPOCH, null, null, null));
        return first;
    }
}
