package dev.berth.scheduler.fairshare;

import dev.berth.scheduler.Budget;
import dev.berth.scheduler.BudgetUse;
import dev.berth.scheduler.UsageSnapshot;
import dev.berth.scheduler.policy.SitePolicy;
import dev.berth.scheduler.support.EpochSeconds;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Decayed usage by association. Running jobs are charged as the clock is moved on. */
public final class DecayedUsage {
    /** A snapshot must fit one Kubernetes object, so it has the run times of only the heaviest owners. */
    private static final int MOST_RUN_TIMES_KEPT = 1000;

    private static final double RECENT_DECAY_PER_SECOND =
            StrictMath.log(2) / (double) Duration.ofDays(1).toSeconds();

    private record Key(String account, @Nullable String user) {}

    private final Map<Key, Association> byKey = new HashMap<>();
    private final List<Association> associations = new ArrayList<>();
    private final double decayPerSecond;
    private final MeanRunTime meanRun;
    private final Map<String, BudgetUse> spentCache = new HashMap<>();
    private long spentCacheVersion;
    private BudgetMonth month = BudgetMonth.at(0);
    private long clock;
    /** Time before this was charged in a snapshot. */
    private long restoredUpTo;

    private long version;

    public DecayedUsage(Duration halfLife, Duration maxAge) {
        meanRun = new MeanRunTime(maxAge);
        decayPerSecond = halfLife.toSeconds() == 0 ? 0 : StrictMath.log(2) / (double) halfLife.toSeconds();
    }

    public Association association(String account, @Nullable String user) {
        return byKey.computeIfAbsent(new Key(account, user), key -> {
            var association = new Association(account, user);
            associations.add(association);
            version++;
            return association;
        });
    }

    /** As {@link #association}, for a question: a new one is not kept, since it would change everyone's rank. */
    public Association peek(String account, @Nullable String user) {
        return Objects.requireNonNullElseGet(byKey.get(new Key(account, user)), () -> new Association(account, user));
    }

    public MeanRunTime meanRun() {
        return meanRun;
    }

    public long asOf() {
        return clock;
    }

    public void advanceTo(long now) {
        if (now <= clock) {
            return;
        }
        double kept = StrictMath.exp(-decayPerSecond * (double) (now - clock));
        double seconds = decayedSeconds(decayPerSecond, now - clock);
        double recentKept = StrictMath.exp(-RECENT_DECAY_PER_SECOND * (double) (now - clock));
        double recentSeconds = decayedSeconds(RECENT_DECAY_PER_SECOND, now - clock);
        if (now >= month.end()) {
            turnMonth(now);
        }
        for (Association association : associations) {
            association.usage *= kept;
            // Subnormal numbers would make this loop many times slower.
            association.recentUsage = association.recentUsage < 1e-9 ? 0 : association.recentUsage * recentKept;
            if (association.runningJobs > 0) {
                association.usage += association.rate.billingSeconds() * seconds;
                association.recentUsage += association.rate.billingSeconds() * recentSeconds;
                spend(association, association.rate, clock, now, 1);
            }
        }
        clock = now;
        version++;
    }

    /** Starts charging from {@code when}, which may be in the past. */
    public void begin(Charge charge, long when) {
        change(charge, when, 1);
    }

    /** Stops charging from {@code when}, and gives back what was charged since. */
    public void end(Charge charge, long when) {
        change(charge, when, -1);
    }

    public UsageSnapshot snapshot(long now) {
        advanceTo(now);
        Set<Association> heaviest = associations.stream()
                .sorted(Comparator.comparingDouble(Association::usage).reversed())
                .limit(MOST_RUN_TIMES_KEPT)
                .collect(Collectors.toSet());
        List<UsageSnapshot.Entry> entries = associations.stream()
                .filter(association -> association.usage > 0 || !association.quarter.equals(BudgetUse.NOTHING))
                .map(association -> new UsageSnapshot.Entry(
                        association.account(),
                        association.user(),
                        association.usage,
                        association.recentUsage,
                        association.isWaiting() ? Instant.ofEpochSecond(association.waitingSince()) : null,
                        association.month,
                        association.quarter,
                        heaviest.contains(association) ? association.runTimes().snapshot() : null))
                .toList();
        return new UsageSnapshot(Instant.ofEpochSecond(clock), entries, meanRun.snapshot(clock));
    }

    public void restore(UsageSnapshot snapshot) {
        if (associations.stream().anyMatch(association -> association.runningJobs > 0)) {
            throw new IllegalStateException("Usage must be restored before any job runs");
        }
        associations.forEach(association -> set(association, 0, 0, BudgetUse.NOTHING, BudgetUse.NOTHING));
        for (UsageSnapshot.Entry entry : snapshot.entries()) {
            Association owner = association(entry.account(), entry.user());
            set(owner, entry.usage(), entry.recentUsage(), entry.month(), entry.quarter());
            if (entry.waitingSince() != null) {
                boolean hasJobs = owner.isWaiting();
                owner.waitsFrom(EpochSeconds.seconds(entry.waitingSince()));
                if (!hasJobs) {
                    owner.stopsWaiting(EpochSeconds.seconds(snapshot.asOf()));
                }
            }
            Optional.ofNullable(entry.runTimes()).ifPresent(owner.runTimes()::restore);
        }
        clock = EpochSeconds.seconds(snapshot.asOf());
        month = BudgetMonth.at(clock);
        restoredUpTo = clock;
        meanRun.restore(snapshot.meanRun(), clock);
        version++;
    }

    /** What the account and its descendants have spent in the present period. */
    public BudgetUse spent(String account, Budget.Period period, SitePolicy site) {
        if (spentCacheVersion != version + site.version()) {
            spentCacheVersion = version + site.version();
            spentCache.clear();
        }
        return spentCache.computeIfAbsent(
                account,
                key -> associations.stream()
                        .filter(association -> site.isWithin(association.account(), Set.of(account)))
                        .map(association -> period == Budget.Period.MONTH ? association.month : association.quarter)
                        .reduce(BudgetUse.NOTHING, BudgetUse::plus));
    }

    /** The usage of all associations together. */
    public double total(ToDoubleFunction<Association> usage) {
        return associations.stream().mapToDouble(usage).sum();
    }

    /** In order of first mention; none is ever removed. */
    List<Association> associations() {
        return associations;
    }

    /** Changes whenever any usage does. */
    long version() {
        return version;
    }

    private void change(Charge charge, long when, int sign) {
        advanceTo(when);
        Association payer = charge.payer();
        long since = clock - Math.max(when, restoredUpTo);
        double rate = sign * charge.rate().billingSeconds();
        payer.usage = Math.max(0, payer.usage + rate * decayedSeconds(decayPerSecond, since));
        payer.recentUsage = Math.max(0, payer.recentUsage + rate * decayedSeconds(RECENT_DECAY_PER_SECOND, since));
        spend(payer, charge.rate(), Math.max(when, restoredUpTo), clock, sign);
        payer.runningJobs += sign;
        // Zero exactly when idle: rounding left over would be charged for ever.
        payer.rate = payer.runningJobs == 0 ? BudgetUse.NOTHING : payer.rate.plus(charge.rate(), sign);
        payer.advance = payer.runningJobs == 0 ? 0 : payer.advance + sign * charge.advance();
        version++;
    }

    private static void set(Association association, double usage, double recent, BudgetUse month, BudgetUse quarter) {
        association.recentUsage = Double.isFinite(recent) ? Math.max(0, recent) : 0;
        association.usage = Double.isFinite(usage) ? Math.max(0, usage) : 0;
        association.month = month;
        association.quarter = quarter;
    }

    private void turnMonth(long now) {
        BudgetMonth next = BudgetMonth.at(now);
        for (Association association : associations) {
            association.month = BudgetUse.NOTHING;
            association.quarter = next.quarterBegin() == month.quarterBegin() ? association.quarter : BudgetUse.NOTHING;
        }
        month = next;
    }

    /** Only the time within the present month, or quarter, counts towards it. */
    private void spend(Association payer, BudgetUse rate, long from, long to, int sign) {
        payer.month = payer.month.plus(rate, sign * (double) (to - Math.max(from, month.begin())));
        payer.quarter = payer.quarter.plus(rate, sign * (double) (to - Math.max(from, month.quarterBegin())));
    }

    /** What the last so many seconds are worth today, each decayed by its age. */
    private static double decayedSeconds(double decayPerSecond, long seconds) {
        return decayPerSecond == 0
                ? (double) seconds
                : -StrictMath.expm1(-decayPerSecond * (double) seconds) / decayPerSecond;
    }
}
