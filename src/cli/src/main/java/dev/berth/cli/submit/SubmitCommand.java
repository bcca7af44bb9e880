package dev.berth.cli.submit;

import static java.util.Objects.requireNonNullElse;

import dev.berth.cli.command.CliException;
import dev.berth.cli.command.CommandContext;
import dev.berth.cli.command.Subcommand;
import dev.berth.cli.command.Version;
import dev.berth.cli.jobs.JobWaiter;
import dev.berth.cli.json.YamlWriter;
import dev.berth.cli.kube.KubeClient;
import dev.berth.cli.kube.StoredJob;
import dev.berth.slurm.format.TimeTexts;
import dev.berth.slurm.options.OptionTable;
import dev.berth.slurm.submit.ParsedCommand;
import dev.berth.slurm.submit.Qsub;
import dev.berth.slurm.submit.Sbatch;
import dev.berth.slurm.submit.Submission;
import dev.berth.slurm.submit.SubmitContext;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** {@code sbatch} or {@code qsub}, which differ only in how they are written. */
public final class SubmitCommand implements Subcommand {
    private final OptionTable options;
    private final BiFunction<List<String>, SubmitContext, ParsedCommand> parser;

    private SubmitCommand(OptionTable options, BiFunction<List<String>, SubmitContext, ParsedCommand> parser) {
        this.options = options;
        this.parser = parser;
    }

    public static Subcommand sbatch() {
        return new SubmitCommand(Sbatch.OPTIONS, Sbatch::parse);
    }

    public static Subcommand qsub() {
        return new SubmitCommand(Qsub.OPTIONS, Qsub::parse);
    }

    @Override
    public OptionTable options() {
        return options;
    }

    @Override
    public int run(CommandContext context, List<String> arguments) {
        ParsedCommand request = CliException.withSlurmsExitCode(() -> parser.apply(arguments, context.forSubmit()));
        if (request instanceof Submission submission) {
            return submit(context, arguments, submission);
        }
        String usage = "Usage: " + context.command() + " [OPTION...] [SCRIPT [ARGUMENT...]]\n";
        context.out()
                .print(
                        switch ((ParsedCommand.Inquiry) request) {
                            case HELP -> usage + "\n" + options.help();
                            case USAGE -> usage;
                            case VERSION -> Version.slurmLine() + "\n";
                        });
        return 0;
    }

    private static int submit(CommandContext context, List<String> arguments, Submission submission) {
        Submission.Reply reply = submission.reply();
        JobManifest manifest = new JobManifest(submission);
        if (!reply.quiet()) {
            submission.warnings().forEach(warning -> context.note("Warning: " + warning));
        }
        if (reply.dryRun()) {
            context.out().println("# The submitter's environment is left out. Set variables in spec.env.");
            context.out()
                    .print(YamlWriter.of(
                            manifest.forGit(context.target().namespace()).toJson()));
            return 0;
        }
        Optional<String> cluster = ClusterChoice.of(context, submission);
        KubeClient kube = KubeClient.connect(context, cluster.orElse(null));
        if (reply.testOnly()) {
            try (var pending = new PendingSubmission(context, kube, manifest.forTest(context, kube.userName()))) {
                StoredJob tested = pending.awaitAcceptance(pending.create());
                context.note(estimate(tested, context.zone())
                        + cluster.map(name -> " (on cluster " + name + ")").orElse(""));
                if (tested.status().expectedStart() != null) {
                    tested.message().lines().forEach(context::note);
                }
            }
            return 0;
        }
        manifest.from(context, arguments, submission.script());
        StoredJob job;
        try (var pending = new PendingSubmission(context, kube, manifest.forQueue(context, kube.userName()))) {
            job = pending.submit(submission, accepted -> announce(context, reply, cluster, accepted.id()));
        }
        if (!reply.quiet()) {
            SubmitFolderCheck.warning(context, kube, job, manifest.toJson())
                    .ifPresent(warning -> context.note("Warning: " + warning));
        }
        return reply.awaitEnd() ? exitCode(new JobWaiter(context, cluster, job).until(StoredJob::finished)) : 0;
    }

    private static String estimate(StoredJob job, ZoneId zone) {
        Instant start = job.status().expectedStart();
        String partition = " in partition " + requireNonNullElse(job.status().partition(), "");
        return start == null
                ? "Job " + job.id() + " would wait" + partition + ", with no start in sight. " + job.message()
                : "Job " + job.id() + " to start at " + TimeTexts.stamp(start, zone, "") + partition;
    }

    /** As in Slurm, it is 1 for a job that was stopped, whatever the script made of that. */
    private static int exitCode(StoredJob ended) {
        return switch (ended.status().state()) {
            case COMPLETED -> 0;
            case FAILED -> Math.max(1, requireNonNullElse(ended.status().exitCode(), 0));
            default -> 1;
        };
    }

    private static void announce(CommandContext context, Submission.Reply reply, Optional<String> chosen, long id) {
        if (reply.quiet()) {
            return;
        }
        String cluster = chosen.map(name -> (reply.parsable() ? ";" : " on cluster ") + name)
                .orElse("");
        context.out().println((reply.parsable() ? "" : "Submitted batch job ") + id + cluster);
        if (context.out().checkError()) {
            throw new CliException("cannot write the job's ID to standard output, so the job was withdrawn");
        }
    }
}
