package dev.berth.simulator.metrics;

import dev.berth.simulator.replay.Schedule;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One policy's results, as {@code -o json} prints them.
 *
 * @param heldBackJobs how many were left waiting when overdue, because their owners were over their share
 * @param longestWaitWithinShareSeconds of all other jobs
 * @param utilisation the part of the machine's CPU time that was used, from the first submission to the last end
 * @param nodeHours of elastic partitions, booting included; null without those
 * @param domainsPerJob for each level of a topology, the mean over the runs on several nodes
 * @param expectedStartErrorSeconds without its sign, as is {@code likelyStartErrorSeconds}
 * @param likelyRangeCoverage the part of the sampled starts that lay within the likely range
 * @param accounts the largest first
 */
public record ScheduleMetrics(
        String policy,
        int jobs,
        Map<String, Integer> neverStarted,
        int preemptions,
        Percentiles waitSeconds,
        int heldBackJobs,
        long longestWaitWithinShareSeconds,
        Percentiles boundedSlowdown,
        double utilisation,
        @Nullable Double nodeHours,
        Map<String, Double> domainsPerJob,
        Percentiles expectedStartErrorSeconds,
        Percentiles likelyStartErrorSeconds,
        double likelyRangeCoverage,
        List<AccountMetrics> accounts) {

    /**
     * What one account got.
     *
     * @param share of all CPU time
     * @param contestedShare of the CPU time that was used while jobs of several accounts waited
     */
    public record AccountMetrics(
            String account,
            int jobs,
            double share,
            double contestedShare,
            double meanWaitSeconds,
            double meanBoundedSlowdown) {}

    public static ScheduleMetrics of(Schedule schedule, int cpus) {
        List<Schedule.Run> runs = schedule.runs();
        return new ScheduleMetrics(
                schedule.strategy().label(),
                runs.size(),
                schedule.neverStarted(),
                schedule.preemptions(),
                Percentiles.of(runs.stream().mapToDouble(Schedule.Run::waited)),
                (int) runs.stream().filter(Schedule.Run::heldBack).count(),
                runs.stream()
                        .filter(run -> !run.heldBack())
                        .mapToLong(Schedule.Run::waited)
                        .max()
                        .orElse(0),
                Percentiles.of(runs.stream().mapToDouble(Schedule.Run::boundedSlowdown)),
                ratio(cpuTime(runs, Schedule.Run::seconds), (double) cpus * span(runs)),
                schedule.elasticNodeSeconds().isPresent()
                        ? schedule.elasticNodeSeconds().getAsLong() / 3600.0
                        : null,
                schedule.domainsPerJob(),
                Percentiles.of(
                        schedule.forecasts().stream().mapToDouble(sample -> Math.abs((double) sample.expectedError()))),
                Percentiles.of(
                        schedule.forecasts().stream().mapToDouble(sample -> Math.abs((double) sample.likelyError()))),
                schedule.forecasts().stream().collect(Collectors.averagingInt(sample -> sample.withinRange() ? 1 : 0)),
                accounts(runs));
    }

    private static List<AccountMetrics> accounts(List<Schedule.Run> runs) {
        double all = cpuTime(runs, Schedule.Run::seconds);
        double contested = cpuTime(runs, Schedule.Run::contested);
        return runs.stream().collect(Collectors.groupingBy(Schedule.Run::account)).values().stream()
                .map(own -> new AccountMetrics(
                        own.get(0).account(),
                        own.size(),
                        ratio(cpuTime(own, Schedule.Run::seconds), all),
                        ratio(cpuTime(own, Schedule.Run::contested), contested),
                        own.stream().collect(Collectors.averagingDouble(Schedule.Run::waited)),
                        own.stream().collect(Collectors.averagingDouble(Schedule.Run::boundedSlowdown))))
                .sorted(Comparator.comparingDouble(AccountMetrics::share)
                        .reversed()
                        .thenComparing(AccountMetrics::account))
                .toList();
    }

    private static long span(List<Schedule.Run> runs) {
        return runs.stream().mapToLong(Schedule.Run::end).max().orElse(0)
                - runs.stream().mapToLong(run -> run.job().submit()).min().orElse(0);
    }

    private static double cpuTime(List<Schedule.Run> runs, ToDoubleFunction<Schedule.Run> seconds) {
        return runs.stream()
                .mapToDouble(run -> run.cpus() * seconds.applyAsDouble(run))
                .sum();
    }

    private static double ratio(double part, double whole) {
        return whole == 0 ? 0 : part / whole;
    }
}
