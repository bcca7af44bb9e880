package dev.berth.operator.cluster;

import dev.berth.operator.loop.ThreadLoop;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderCallbacks;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderElectionConfigBuilder;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderElector;
import io.fabric8.kubernetes.client.extended.leaderelection.resourcelock.LeaderElectionRecord;
import io.fabric8.kubernetes.client.extended.leaderelection.resourcelock.LeaseLock;
import java.net.HttpURLConnection;
import java.time.Duration;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * This replica's hold on the Lease. A leader that cannot renew it only stops writing, since what it knows stays true
 * until another has led. So it outlasts a restart of the API server.
 */
public final class Leadership implements ThreadLoop.Gate, AutoCloseable {
    private static final Logger LOG = Logger.getLogger(Leadership.class);
    private static final String LEASE = "berth";
    private static final Duration DURATION = Duration.ofSeconds(10);
    /** How long a renewal is relied on. The rest of the duration allows for clocks that differ. */
    private static final Duration TRUSTED = Duration.ofSeconds(8);

    private static final Duration RETRY = Duration.ofMillis(1500);

    private final KubernetesClient client;
    private final Lease lease;
    private final Runnable onDeposed;
    private final Thread candidate = new Thread(this::campaign, "berth-lease");

    // Guarded by this.
    private long trustedUntilNanos = System.nanoTime();
    private long heldSinceNanos;
    private boolean led;
    private boolean standingBy;
    private boolean over;

    /** No two live processes may have the same identity. One that has its predecessor's takes over at once. */
    public Leadership(KubernetesClient client, String namespace, String identity, Runnable onDeposed) {
        this.client = client;
        this.lease = new Lease(namespace, identity);
        this.onDeposed = onDeposed;
    }

    public void start() {
        candidate.setDaemon(true);
        candidate.start();
    }

    public synchronized boolean standingBy() {
        return standingBy;
    }

    /** Blocks until it is known who leads, and says whether that is another replica. */
    public synchronized boolean anotherLeads() throws InterruptedException {
        while (!led && !standingBy) {
            wait();
        }
        return !led;
    }

    /** Blocks until this replica may write. */
    @Override
    public synchronized void await() throws InterruptedException {
        while (!holds()) {
            wait();
        }
    }

    @Override
    public synchronized Duration openFor() {
        return holds() ? Duration.ofNanos(System.nanoTime() - heldSinceNanos) : Duration.ZERO;
    }

    /** Gives the Lease up, so that a standby need not wait for it to run out. */
    @Override
    public void close() {
        boolean held;
        synchronized (this) {
            held = holds();
            over = true;
        }
        candidate.interrupt();
        try {
            if (held) {
                elector().release();
            }
        } catch (KubernetesClientException error) {
            LOG.warnf("Could not give up the Lease, which will run out instead: %s", error.getMessage());
        }
    }

    public synchronized boolean holds() {
        return !over && trustedUntilNanos - System.nanoTime() > 0;
    }

    private void campaign() {
        // An elector ends when a renewal is overdue.
        while (!Thread.currentThread().isInterrupted()) {
            elector().run();
        }
    }

    private LeaderElector elector() {
        return client.leaderElector()
                .withConfig(new LeaderElectionConfigBuilder()
                        .withName(LEASE)
                        .withLock(lease)
                        .withLeaseDuration(DURATION)
                        .withRenewDeadline(TRUSTED)
                        .withRetryPeriod(RETRY)
                        .withLeaderCallbacks(new LeaderCallbacks(() -> {}, () -> {}, this::sawHolder))
                        .build())
                .build();
    }

    private synchronized void sawHolder(@Nullable String holder) {
        if (over || lease.identity().equals(holder)) {
            return;
        }
        if (led) {
            LOG.warn("Another replica has taken the Lease; stopping");
            over = true;
            onDeposed.run();
        } else if (holder != null && !holder.isEmpty()) {
            LOG.infof("Standing by while %s leads", holder);
            standingBy = true;
            notifyAll();
        }
    }

    private synchronized void renewed(long askedNanos) {
        if (!holds()) {
            heldSinceNanos = askedNanos;
        }
        trustedUntilNanos = askedNanos + TRUSTED.toNanos();
        led = true;
        standingBy = false;
        notifyAll();
    }

    /** Notes the time of each renewal, as the elector's callbacks come too late for a process that was paused. */
    private final class Lease extends LeaseLock {
        private final String namespace;

        Lease(String namespace, String identity) {
            super(namespace, LEASE, identity);
            this.namespace = namespace;
        }

        @Override
        public synchronized void create(KubernetesClient client, LeaderElectionRecord record) {
            long asked = System.nanoTime();
            try {
                super.create(client, record);
            } catch (KubernetesClientException error) {
                if (error.getCode() != HttpURLConnection.HTTP_NOT_FOUND) {
                    throw error;
                }
                // An operator that is run by hand has no chart to bring its namespace.
                client.resource(new NamespaceBuilder()
                                .withNewMetadata()
                                .withName(namespace)
                                .endMetadata()
                                .build())
                        .create();
                super.create(client, record);
            }
            renewed(asked);
        }

        @Override
        public synchronized void update(KubernetesClient client, LeaderElectionRecord record) {
            long asked = System.nanoTime();
            super.update(client, record);
            renewed(asked);
        }
    }
}
