package dev.berth.simulator.replay;

import dev.berth.simulator.trace.TraceJob;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.SortedMap;

/**
 * What became of a trace's jobs under one policy. Times are the trace's.
 *
 * @param runs the last run of each job that ran, in the trace's order
 * @param neverStarted how many of the others waited for each reason
 * @param forecasts for a sample of the jobs that had to wait, what they were told on submission
 * @param elasticNodeSeconds for how long the nodes of elastic partitions existed or booted; empty without those
 * @param domainsPerJob for each level of a topology, the mean number of its domains in a run on several nodes
 */
public record Schedule(
        ReplayPolicy strategy,
        List<Run> runs,
        SortedMap<String, Integer> neverStarted,
        int preemptions,
        List<ForecastSample> forecasts,
        OptionalLong elasticNodeSeconds,
        Map<String, Double> domainsPerJob) {

    /** The errors are the forecast start less the real one. */
    public record ForecastSample(long expectedError, long likelyError, boolean withinRange) {}

    /**
     * When a job ran.
     *
     * @param contested for how many of its seconds jobs of several accounts were waiting
     * @param heldBack whether it was left waiting when overdue, because its owner was over its share
     */
    public record Run(TraceJob job, String account, long start, long end, long contested, boolean heldBack) {
        /** Shorter runs count as this long, so that they do not swamp the mean slowdown. */
        private static final double SHORTEST_SECONDS = 10;

        public long waited() {
            return start - job.submit();
        }

        public long seconds() {
            return end - start;
        }

        public int cpus() {
            return job.size().cpus();
        }

        public double boundedSlowdown() {
            return Math.max(1, (end - job.submit()) / Math.max((double) seconds(), SHORTEST_SECONDS));
        }
    }
}
