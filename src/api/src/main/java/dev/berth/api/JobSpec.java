package dev.berth.api;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import dev.berth.slurm.Constraint;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import io.fabric8.kubernetes.api.model.EnvFromSource;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

@ResourcePart
// These rules also run on each edit, without ratcheting: a stored Job that broke one could not be cancelled.
@ValidationRule(
        value =
                "has(self.workload) || (has(self.command) ? !has(self.script) : has(self.script) || has(self.components))",
        message = "set exactly one of command and script")
@ValidationRule(
        value = "!has(self.components) || !has(self.array)",
        message = "a job with components cannot be an array")
@ValidationRule(
        value = "has(self.script) || !(has(self.args) || has(self.output) || has(self.error) || has(self.input)"
                + " || has(self.appendOutput) || has(self.signal) || has(self.environmentSecret))",
        message = "args, output, error, input, appendOutput, signal and environmentSecret need a script")
@ValidationRule(
        value = "[has(self.memoryPerNode), has(self.memoryPerCpu), has(self.memoryPerGpu)].filter(x, x).size() <= 1",
        message = "set only one of memoryPerNode, memoryPerCpu and memoryPerGpu")
@ValidationRule(
        value = "[has(self.gpus), has(self.gpusPerNode), has(self.gpusPerTask)].filter(x, x).size() <= 1",
        message = "set only one of gpus, gpusPerNode and gpusPerTask")
@ValidationRule(
        value = "!has(self.memoryPerGpu) || " + JobSpec.ASKS_FOR_GPUS,
        fieldPath = ".memoryPerGpu",
        message = "needs gpus, gpusPerNode or gpusPerTask")
@ValidationRule(
        value = "!has(self.gpuType) || " + JobSpec.ASKS_FOR_GPUS,
        fieldPath = ".gpuType",
        message = "needs gpus, gpusPerNode or gpusPerTask")
@ValidationRule(
        value = "!has(self.tasks) || !has(self.nodes) || type(self.nodes) != int || self.tasks >= self.nodes",
        fieldPath = ".tasks",
        message = "must be at least nodes, as each node runs a task")
@ValidationRule(
        value = "!has(self.tasks) || !has(self.nodes) || !has(self.tasksPerNode)"
                + " || type(self.nodes) != int || self.tasks <= self.nodes * self.tasksPerNode",
        fieldPath = ".tasks",
        message = "must be at most nodes times tasksPerNode")
@ValidationRule(
        value = "!has(self.schedule) || !has(self.array)",
        fieldPath = ".schedule",
        message = "cannot be used with array")
@ValidationRule(
        value = "!has(self.timeZone) || has(self.schedule)",
        fieldPath = ".timeZone",
        message = "needs schedule")
@ValidationRule(
        value = "has(self.array) == has(oldSelf.array)"
                + " && (!has(self.array) || self.array.split('%', 2)[0] == oldSelf.array.split('%', 2)[0])",
        fieldPath = ".array",
        message = "cannot be changed, except for the limit after %")
public record JobSpec(
        @JsonPropertyDescription(
                "The partition to queue in, or several with commas, of which the job takes the first that can start it. By default, the one that is marked default.")
        @Size(max = 1024)
        @Pattern(FieldPatterns.NAMES)
        @Nullable
        String partition,

        @JsonPropertyDescription("The quality of service. By default, the account's defaultQos, else normal.")
        @Pattern(FieldPatterns.NAME)
        @Nullable
        String qos,

        @JsonPropertyDescription(
                "The account to charge. By default, the one that lists the job's user or namespace. Without Account objects, each namespace is an account.")
        @Pattern(FieldPatterns.NAME)
        @Nullable
        String account,

        @JsonPropertyDescription(
                "Whose job this is: the caller's Kubernetes user name, unless the caller is an administrator. Without one, the job belongs to its namespace. Where Accounts or QOSes have rules for each user, only an administrator may leave it out.")
        @Size(min = 1, max = 253)
        @Nullable
        String user,

        @JsonPropertyDescription("The Reservation whose nodes and time the job uses.")
        @Pattern(FieldPatterns.NAME)
        @Nullable
        String reservation,

        @JsonPropertyDescription(
                "How long the job may run, such as 90s, 1h30m, 4:00:00, 2-00:00:00 or UNLIMITED. It counts from when all pods run. By default, the partition's defaultTime, else the most that is allowed. A short limit lets a job start sooner, by backfill.")
        @Pattern(FieldPatterns.DURATION)
        @Nullable
        String timeLimit,

        @JsonPropertyDescription("The shortest time limit that the job will take, if that lets it start sooner.")
        @Pattern(FieldPatterns.DURATION)
        @Nullable
        String minTime,

        @JsonPropertyDescription("The earliest start, such as 2027-01-04T18:00:00Z.")
        @JsonFormat(shape = JsonFormat.Shape.STRING)
        @Pattern(FieldPatterns.TIME)
        @Nullable
        Instant notBefore,

        @JsonPropertyDescription(
                "Run the job again and again, at the times that these five fields of a crontab give, such as 0 3 * * mon. Times that pass while it waits or runs are skipped. Removing this makes the present or coming run the last.")
        @Size(min = 9, max = 1024)
        @Nullable
        String schedule,

        @JsonPropertyDescription("The time zone of the schedule, such as Europe/Oslo. By default, UTC.")
        @Size(min = 1, max = 64)
        @Nullable
        String timeZone,

        @JsonPropertyDescription("The latest end. A job that can no longer meet it ends as Deadline without running.")
        @JsonFormat(shape = JsonFormat.Shape.STRING)
        @Pattern(FieldPatterns.TIME)
        @Nullable
        Instant deadline,

        @JsonPropertyDescription(
                "How many nodes to run on, with one pod on each: a number, or a range such as 2-4. By default, as few as hold the tasks.")
        @Pattern(FieldPatterns.NODES)
        @JsonSerialize(using = NumberOrText.class)
        @Nullable
        String nodes,

        @JsonPropertyDescription("How many tasks the job has in total. By default, one for each node.")
        @Min(1)
        @Max(1_000_000)
        @Nullable
        Integer tasks,

        @JsonPropertyDescription("How many tasks each node holds.") @Min(1) @Max(65_533) @Nullable
        Integer tasksPerNode,

        @JsonPropertyDescription("The CPUs of each task. By default, 1.") @Min(1) @Max(65_533) @Nullable
        Integer cpusPerTask,

        @JsonPropertyDescription("How task ranks are dealt to the nodes: block (the default), cyclic or plane=N.")
        @Pattern(FieldPatterns.DISTRIBUTION)
        @Nullable
        String distribution,

        @JsonPropertyDescription("Take whole nodes, shared with no other job.") @Nullable
        Boolean exclusive,

        @JsonPropertyDescription(
                "Which nodes will do, as Slurm's feature expression over node labels, such as a100|h100 or disk=ssd&!spot.")
        @Size(min = 1, max = Constraint.MAX_LENGTH)
        @Nullable
        String constraint,

        @JsonPropertyDescription("Nodes that must be among the job's, as a host list such as n[1-3],login.")
        @Size(min = 1, max = 16_384)
        @Nullable
        String nodeList,

        @JsonPropertyDescription("Nodes that the job must not use, as a host list.")
        @Size(min = 1, max = 16_384)
        @Nullable
        String excludeNodes,

        @JsonPropertyDescription("How close together the job's nodes must be, by the partition's topologyLevels.")
        @Nullable
        JobTopology topology,

        @JsonPropertyDescription(
                "The memory on each node, such as 64Gi, or 0 for all of it. At most 1Pi. By default, the partition's defaultMemoryPerCpu for each CPU.")
        @Pattern(FieldPatterns.MEMORY)
        @Nullable
        String memoryPerNode,

        @JsonPropertyDescription("The memory for each CPU, such as 2Gi.") @Pattern(FieldPatterns.MEMORY) @Nullable
        String memoryPerCpu,

        @JsonPropertyDescription("The memory for each GPU, such as 40Gi.") @Pattern(FieldPatterns.MEMORY) @Nullable
        String memoryPerGpu,

        @JsonPropertyDescription("How many GPUs the job has in total.") @Min(0) @Max(1_000_000) @Nullable
        Integer gpus,

        @JsonPropertyDescription("The GPUs on each node.") @Min(0) @Max(65_533) @Nullable
        Integer gpusPerNode,

        @JsonPropertyDescription("The GPUs of each task.") @Min(0) @Max(65_533) @Nullable
        Integer gpusPerTask,

        @JsonPropertyDescription(
                "The type of GPU: words of its model, such as h100, or a MIG profile, such as 1g.10gb.")
        @Size(min = 1, max = 63)
        @Nullable
        String gpuType,

        @JsonPropertyDescription(
                "The parts of a heterogeneous job, which start together. Each has a size and nodes of its own, and the job then has none.")
        @Size(min = 1, max = JobComponent.MAX_PER_JOB)
        @ValidationRule(
                value =
                        "self.all(one, !has(one.name) || self.exists_one(other, has(other.name) && other.name == one.name))",
                message = "no two components may have the same name")
        @Nullable
        List<JobComponent> components,

        @JsonPropertyDescription("The container image. By default, the partition's defaultImage.")
        @Size(min = 1, max = 1024)
        @Nullable
        String image,

        @JsonPropertyDescription(
                "The program and its arguments, which each pod runs once, without a shell. With env and envFrom, at most 128 KiB.")
        @Size(min = 1)
        @Nullable
        List<String> command,

        @JsonPropertyDescription(
                "A batch script of at most 512 KiB, in place of command. It runs once, on the first node, under the interpreter that its #! line names, and starts tasks with srun.")
        @Size(max = JobSpec.MAX_SCRIPT_BYTES)
        @ValidationRule(
                value = "self.startsWith('#!') || self.startsWith('\\ufeff#!')",
                message = "must begin with #! and the path of an interpreter, such as #!/bin/sh")
        @ValidationRule(value = "size(bytes(self)) <= " + JobSpec.MAX_SCRIPT_BYTES, message = "must be at most 512 KiB")
        @Nullable
        String script,

        @JsonPropertyDescription("The script's arguments.") @Size(max = 4096) @Nullable
        List<String> args,

        @JsonPropertyDescription(
                "The file for the script's standard output, such as slurm-%j.out, with Slurm's patterns and relative to workingDir. The output also goes to the first pod's log, and by default only there.")
        @Size(min = 1, max = 4096)
        @Nullable
        String output,

        @JsonPropertyDescription("The file for the script's standard error. By default, the same as output.")
        @Size(min = 1, max = 4096)
        @Nullable
        String error,

        @JsonPropertyDescription("The file for the script's standard input. By default, the input is empty.")
        @Size(min = 1, max = 4096)
        @Nullable
        String input,

        @JsonPropertyDescription("Add to the output and error files. By default, each run empties them first.")
        @Nullable
        Boolean appendOutput,

        @JsonPropertyDescription(
                "A warning before the time limit, in Slurm's syntax: USR1@90 signals the tasks of srun 90 seconds ahead, and B:USR1@90 the script itself. Without @, 60 seconds.")
        @Pattern(FieldPatterns.WARNING_SIGNAL)
        @Nullable
        String signal,

        @JsonPropertyDescription(
                "The Secret with the environment that sbatch exported, as NUL-separated NAME=value pairs under the key environment. The script's pods wait for it.")
        @Pattern(FieldPatterns.NAME)
        @Nullable
        String environmentSecret,

        @JsonPropertyDescription("The folder in which the command or script starts. By default, the image's.")
        @Size(min = 1, max = 4096)
        @Nullable
        String workingDir,

        @JsonPropertyDescription(
                "Environment variables, as in a container. They may refer to the SLURM_* variables as $(NAME).")
        @Nullable
        List<Variable> env,

        @JsonPropertyDescription("ConfigMaps and Secrets whose keys become environment variables, as in a container.")
        @Nullable
        List<EnvFromSource> envFrom,

        @JsonPropertyDescription(
                "A pod template, merged over the partition's. The job's work runs in the container main. At most 32 KiB.")
        @ValidationRule(
                value = "!has(self.spec) || !has(self.spec.priorityClassName)",
                message = "spec.priorityClassName may not be set: a job's priority comes from its QOS")
        @Nullable
        PodTemplate template,

        @JsonPropertyDescription(
                "Run the job once for each index, such as 0-99, 1,3,5 or 0-999:2%10, where %10 runs ten at a time. At most 100,000 tasks.")
        @Size(max = 65_536)
        @Pattern(FieldPatterns.ARRAY)
        @Nullable
        String array,

        @JsonPropertyDescription(
                "What must happen first, in Slurm's syntax, such as afterok:prepare or afterany:12:13?singleton. A job is named by its ID, or by its name in this namespace.")
        @Size(max = 16_384)
        @Pattern(FieldPatterns.DEPENDENCY)
        @Nullable
        String dependency,

        @JsonPropertyDescription("Cancel the job if its dependency can never hold. By default it stays pending.")
        @Nullable
        Boolean cancelOnInvalidDependency,

        @JsonPropertyDescription("Run the job, or each task of an array, again when it fails.") @Nullable
        Retries retries,

        @JsonPropertyDescription(
                "One-shot actions, each carried out once and acknowledged in status.requests. Acknowledged ones may be removed.")
        @Size(max = 32)
        @Nullable
        List<ActionRequest> requests,

        @JsonPropertyDescription("Keep the job from starting. It does not stop a job that runs.") @Nullable
        Boolean hold,

        @JsonPropertyDescription("A hold that only an administrator may set or lift.") @Nullable
        Boolean adminHold,

        @JsonPropertyDescription("End the job. Taking this out again revives nothing.") @Nullable
        Boolean cancel,

        @JsonPropertyDescription("Who set cancel, for sacct to show. It must be the caller's own name.")
        @Size(min = 1, max = 253)
        @Nullable
        String cancelledBy,

        @JsonPropertyDescription("Lower the job's priority by this much. Only an administrator may make it negative.")
        @Min(-2_147_483_645)
        @Max(2_147_483_645)
        @Nullable
        Integer nice,

        @JsonPropertyDescription(
                "Whether the job runs again after the cluster interrupted it. By default it does, unless its pods vanished while the operator was down, so that it may have finished.")
        @Nullable
        Boolean requeue,

        @JsonPropertyDescription("The name in SLURM_JOB_NAME, which may be any text. By default, the object's name.")
        @Size(min = 1, max = 1024)
        @Nullable
        String displayName,

        @JsonPropertyDescription("Any text, which the queue and the history show.") @Size(max = 1024) @Nullable
        String comment,

        @JsonPropertyDescription(
                "What to send a mail or a notification about. An array counts as one job, unless ArrayTasks is among these.")
        @Size(max = 7)
        @Nullable
        List<MailType> mailType,

        @JsonPropertyDescription(
                "Up to 10 addresses for the mail, with commas. By default, the job's user. The site's webhook gets this as it is.")
        @Size(min = 1, max = 1024)
        @Nullable
        String mailUser,

        @JsonPropertyDescription(
                "How long after its end the Job is deleted. By default it stays, as GitOps tools would create it again.")
        @Pattern(FieldPatterns.DURATION)
        @Nullable
        String ttlAfterFinished,

        @JsonPropertyDescription("The pods of another controller that this Job mirrors. Only Berth sets it.") @Nullable
        WorkloadSpec workload) {

    public static final int MAX_SCRIPT_BYTES = 512 * 1024;

    static final String ASKS_FOR_GPUS = "has(self.gpus) || has(self.gpusPerNode) || has(self.gpusPerTask)";

    public boolean held() {
        return Boolean.TRUE.equals(hold) || Boolean.TRUE.equals(adminHold);
    }

    public boolean cancelled() {
        return Boolean.TRUE.equals(cancel);
    }
}
