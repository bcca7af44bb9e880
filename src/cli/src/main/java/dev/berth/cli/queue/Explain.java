package dev.berth.cli.queue;

import static java.util.Objects.requireNonNullElse;

import dev.berth.cli.command.CliException;
import dev.berth.cli.command.CommonOptions;
import dev.berth.cli.listing.JobSelector;
import dev.berth.cli.listing.JobTexts;
import dev.berth.cli.listing.ListingCommand;
import dev.berth.cli.listing.ListingInvocation;
import dev.berth.cli.listing.TresTexts;
import dev.berth.cli.operator.ClusterReader;
import dev.berth.query.JobExplanation;
import dev.berth.query.JobFilter;
import dev.berth.query.JobId;
import dev.berth.query.JobRow;
import dev.berth.query.PendingInfo;
import dev.berth.query.State;
import dev.berth.slurm.Durations;
import dev.berth.slurm.HostList;
import dev.berth.slurm.MemorySizes;
import dev.berth.slurm.PrintableText;
import dev.berth.slurm.format.TimeTexts;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code berth explain JOB}: why a job waits, who is ahead, when it should start and what would start now. */
public final class Explain extends ListingCommand {
    public Explain() {
        super("JOB", List.of(CommonOptions.H_FOR_HELP));
    }

    @Override
    protected int list(ListingInvocation call) {
        List<String> operands = call.arguments().operands();
        if (operands.size() != 1) {
            throw new CliException("name one job, by its ID or its name");
        }
        call.forEachCluster(cluster -> {
            JobExplanation explanation = cluster.api().explanation(find(cluster, operands.get(0)));
            if (!call.printedJson(cluster, "explanation", explanation)) {
                call.announce(cluster);
                lines(call, explanation).forEach(line -> call.out().println(PrintableText.printable(line)));
            }
        });
        return 0;
    }

    /** A name means the caller's newest job that has it, or whose object does. */
    private static JobId find(ClusterReader cluster, String job) {
        return JobSelector.parse(job)
                .map(JobSelector::jobId)
                .orElseGet(() -> cluster
                        .api()
                        .jobs(JobFilter.builder().users(cluster.caller()).build())
                        .stream()
                        .filter(row ->
                                row.name().equals(job) || row.source().name().equals(job))
                        .max(JobTexts.byId())
                        .map(row -> JobId.of(row.jobId()))
                        .orElseThrow(() -> new CliException(
                                "you have no job named " + PrintableText.quote(job) + "; give its ID")));
    }

    private static List<String> lines(ListingInvocation call, JobExplanation explanation) {
        JobRow job = explanation.job();
        List<String> lines = new ArrayList<>();
        lines.add("Job " + JobTexts.id(job) + " (" + job.name() + ") " + standing(call, job) + ".");
        Optional.ofNullable(job.message()).ifPresent(lines::add);
        if (job.state() == State.PENDING) {
            lines.add(forecast(call, job));
            JobTexts.likelyStart(job)
                    .ifPresent(likely -> lines.add("By past run times it is likely to start at "
                            + call.stamp(likely.start(), "") + ", and probably between "
                            + call.stamp(likely.earliest(), "") + " and " + call.stamp(likely.latest(), "") + "."));
            lines.addAll(ahead(call, explanation));
            if (!explanation.wouldStartNow().isEmpty()) {
                lines.add("It would start now with any one of:");
                explanation.wouldStartNow().forEach(smaller -> lines.add("  " + asOption(smaller)));
            }
            Optional.ofNullable(explanation.shorterLimit()).ifPresent(shorter -> lines.add(gain(call, shorter)));
            if (!explanation.looser().isEmpty()) {
                lines.add("A looser spec.topology would start it sooner:");
                explanation.looser().forEach(looser -> lines.add("  " + gain(call, looser)));
            }
        }
        return lines;
    }

    private static String standing(ListingInvocation call, JobRow job) {
        String nodes = HostList.compress(JobTexts.nodes(job));
        return switch (job.state()) {
            case PENDING ->
                "has waited " + span(job.times().submit(), call.now())
                        + (job.partition().isEmpty() ? "" : " in " + job.partition()) + ", for the reason "
                        + JobTexts.reason(job);
            case CONFIGURING -> "is starting on " + nodes;
            case RUNNING -> "has run for " + TimeTexts.brief(job.times().elapsed(call.now())) + " on " + nodes;
            case COMPLETING -> "is stopping on " + nodes;
            default ->
                "ended as " + job.state() + " at " + call.stamp(job.times().end(), "an unknown time");
        };
    }

    private static String forecast(ListingInvocation call, JobRow job) {
        Instant start = job.times().expectedStart();
        if (start == null) {
            return "It has no expected start" + (JobTexts.eligible(job) ? " yet." : " until that changes.");
        }
        PendingInfo outlook = job.outlook();
        String where = outlook == null || outlook.plannedNodes().isEmpty()
                ? ""
                : ", on " + HostList.compress(outlook.plannedNodes());
        return "It should start at " + call.stamp(start, "") + ", in " + span(call.now(), start) + where
                + (outlook != null && outlook.reserved()
                        ? ". Room is kept for it, and it starts sooner if other jobs end early."
                        : ". That is a forecast: jobs of higher priority may still pass it.");
    }

    private static List<String> ahead(ListingInvocation call, JobExplanation explanation) {
        int count = explanation.aheadCount();
        if (count == 0) {
            return JobTexts.eligible(explanation.job()) ? List.of("No waiting job is ahead of it.") : List.of();
        }
        List<String> lines = new ArrayList<>();
        lines.add(count == 1 ? "1 waiting job is ahead of it:" : count + " waiting jobs are ahead of it:");
        for (JobRow other : explanation.ahead()) {
            lines.add("  " + JobTexts.id(other) + " (" + other.name() + ") of " + other.owner() + ": "
                    + TresTexts.of(other.demand().least().billed(0), null) + " for "
                    + JobTexts.limit(other, TimeTexts::brief)
                    + ", expected " + call.stamp(other.times().expectedStart(), "at no known time"));
        }
        if (count > explanation.ahead().size()) {
            lines.add("  and " + (count - explanation.ahead().size()) + " more");
        }
        return lines;
    }

    private static String gain(ListingInvocation call, JobExplanation.Looser looser) {
        return looser.change() + ", at " + call.stamp(looser.start(), "") + sooner(looser.secondsSooner())
                + (looser.level() == null
                        ? ""
                        : ", in " + looser.domains() + (looser.domains() == 1 ? " domain" : " domains")
                                + " of the level " + looser.level());
    }

    private static String gain(ListingInvocation call, JobExplanation.ShorterLimit shorter) {
        return "Its owner's recent jobs with this time limit ran for at most "
                + TimeTexts.brief(Duration.ofSeconds(shorter.longestRunSeconds())) + ". With --time="
                + Durations.format(Duration.ofSeconds(shorter.limitSeconds())) + " it is likely to start at "
                + call.stamp(shorter.start(), "") + sooner(shorter.secondsSooner()) + ".";
    }

    private static String sooner(@Nullable Long seconds) {
        return seconds == null ? "" : ", " + TimeTexts.brief(Duration.ofSeconds(seconds)) + " sooner";
    }

    private static String asOption(JobExplanation.Alternative smaller) {
        if (smaller.limitSeconds() != null) {
            // sbatch rounds a limit up to whole minutes, which would no longer fit.
            Duration limit = Duration.ofSeconds(smaller.limitSeconds());
            return "--time=" + Durations.format(limit.toMinutes() == 0 ? limit : limit.truncatedTo(ChronoUnit.MINUTES));
        } else if (smaller.nodes() != null) {
            return "--nodes=" + smaller.nodes();
        } else if (smaller.cpusPerTask() != null) {
            return "--cpus-per-task=" + smaller.cpusPerTask();
        } else if (smaller.gpusPerNode() != null) {
            return "--gpus-per-node=" + smaller.gpusPerNode();
        }
        return "--mem=" + MemorySizes.format(requireNonNullElse(smaller.memoryPerNode(), 0L) / TresTexts.MEBIBYTE);
    }

    private static String span(Instant from, Instant until) {
        return TimeTexts.brief(Duration.between(from, until));
    }
}
