package dev.berth.operator.control;

import dev.berth.api.Checkpoint;
import dev.berth.history.History;
import dev.berth.history.HistoryWriteQueue;
import dev.berth.operator.cluster.ApiServerClient;
import dev.berth.operator.cluster.Fabric8ApiServerClient;
import dev.berth.operator.cluster.Leadership;
import dev.berth.operator.cluster.Watches;
import dev.berth.operator.config.MonitoringConfig;
import dev.berth.operator.config.OperatorConfig;
import dev.berth.operator.loop.ThreadLoop;
import dev.berth.operator.output.OutputKeeper;
import io.fabric8.kubernetes.api.model.resource.v1.ResourceSlice;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jboss.logging.Logger;

/** Starts the controller on its loop, and is the way to it from other threads. */
@Singleton
public class ControllerRunner {
    private static final Logger LOG = Logger.getLogger(ControllerRunner.class);
    private static final int CONCURRENT_REQUESTS = 32;
    private static final int PATIENCE_SECONDS = 30;

    private final Leadership leadership;
    private final ThreadLoop loop;
    private final LeaderTakeover takeover;
    private final Watches watches;
    private final AdmissionPolicyInstaller jobPolicy;
    private final LeaderLabel leaderLabel;
    private final Controller controller;
    private final Thread starter = new Thread(this::begin, "berth-start");
    private volatile boolean prepared;
    private volatile boolean ready;

    ControllerRunner(
            KubernetesClient client,
            OperatorConfig config,
            MonitoringConfig monitoring,
            ControllerListener listener,
            HistoryWriteQueue recorder,
            History history,
            OutputKeeper output,
            Replica replica) {
        ApiServerClient api = new Fabric8ApiServerClient(client, replica.name());
        // What it knows is out of date once another has led, and a restart is the one way to learn all again.
        this.leadership = new Leadership(client, replica.namespace(), replica.name(), () -> Quarkus.asyncExit(1));
        this.loop = new ThreadLoop(Clock.systemUTC(), CONCURRENT_REQUESTS, leadership);
        this.takeover = new LeaderTakeover(api, history);
        this.watches = new Watches(client, loop, Watches.Limits.USUAL);
        this.controller = new Controller(
                loop,
                api,
                watches,
                config.settings(monitoring),
                config.policy(),
                listener,
                recorder::offer,
                output.copier());
        this.jobPolicy = new AdmissionPolicyInstaller(client, config);
        this.leaderLabel = new LeaderLabel(client, config);
    }

    /** Whether it has caught up with the cluster and is scheduling. */
    public boolean ready() {
        return ready;
    }

    /** False also for a leader that cannot renew its Lease. */
    public boolean mayWrite() {
        return leadership.holds();
    }

    public boolean standingBy() {
        return leadership.standingBy();
    }

    /** Whether it stands by, and knows the cluster well enough to take over at once. */
    public boolean preparedToLead() {
        return prepared && standingBy();
    }

    public boolean alive() {
        return loop.turning() && (ready || starter.isAlive());
    }

    public <T> T ask(Function<Controller, T> question) {
        return loop.ask(() -> question.apply(controller))
                .orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS)
                .join();
    }

    void start(@Observes StartupEvent event) {
        loop.start();
        starter.setDaemon(true);
        starter.start();
    }

    void stop(@Observes ShutdownEvent event) {
        watches.close();
        loop.close();
        starter.interrupt();
        leadership.close();
    }

    /** Off the main thread, so that the probes answer while a large cluster is listed. */
    private void begin() {
        jobPolicy.applyIfRunByHand();
        try {
            // A container that has been started again finds its predecessor's label.
            leaderLabel.set(false);
            leadership.start();
            if (leadership.anotherLeads()) {
                standBy();
            }
            leadership.await();
            lead();
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException error) {
            LOG.error("Could not catch up with the cluster; stopping", error);
            Quarkus.asyncExit(1);
        }
    }

    private void standBy() {
        followCluster();
        onLoop(controller::standBy);
        // The loop takes this only after it has reconciled the jobs.
        onLoop(() -> prepared = true);
        LOG.info("Prepared to take over");
    }

    private void lead() throws InterruptedException {
        LOG.info("Took the Lease");
        leaderLabel.set(true);
        Checkpoint checkpoint = takeover.fence(leadership);
        if (prepared) {
            LOG.infof("The watches are current, after %d kinds were listed again", watches.catchUp());
        } else {
            followCluster();
        }
        LeaderTakeover.Recovered recovered = takeover.recover(
                loop.ask(controller::unfinished).join(), checkpoint.getSpec().asOf());
        onLoop(() -> controller.begin(Optional.of(checkpoint), recovered));
        ready = true;
        LOG.info("Caught up with the cluster; scheduling");
    }

    private void followCluster() {
        if (watches.serves(ResourceSlice.class)) {
            controller.deviceHandlers().forEach(watches::follow);
        }
        controller.watchHandlers().forEach(watches::follow);
    }

    private void onLoop(Runnable step) {
        CompletableFuture.runAsync(step, loop::post).join();
    }
}
