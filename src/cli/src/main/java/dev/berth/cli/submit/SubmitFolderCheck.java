package dev.berth.cli.submit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.berth.cli.command.CommandContext;
import dev.berth.cli.kube.ApiPath;
import dev.berth.cli.kube.KubeClient;
import dev.berth.cli.kube.KubeException;
import dev.berth.cli.kube.LastingMounts;
import dev.berth.cli.kube.StoredJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Tells a submitter whose folder will not be in the job, where otherwise the job would end well and leave nothing. */
final class SubmitFolderCheck {
    private static final Set<String> LOCAL_FILE_SYSTEMS =
            Set.of("apfs", "btrfs", "ecryptfs", "ext3", "ext4", "f2fs", "hfs", "overlay", "tmpfs", "xfs", "zfs");

    /** Where the submitter's folder is. */
    enum Storage {
        NETWORK,
        LOCAL,
        /** A pod's volume may look like a local disk, and still be the one that the job gets. */
        LOCAL_IN_POD
    }

    private SubmitFolderCheck() {}

    /** Empty too if the submitter chose another folder, or may not read the partition. */
    static Optional<String> warning(CommandContext context, KubeClient kube, StoredJob job, JsonNode manifest) {
        Path folder = context.workingFolder();
        String partition = job.status().partition();
        if (partition == null || !folder.toString().equals(job.spec().workingDir())) {
            return Optional.empty();
        }
        try {
            JsonNode first =
                    kube.get(ApiPath.berth("partitions").child(partition.split(",", 2)[0]));
            LastingMounts mounts = new LastingMounts(List.of(
                    first.at("/spec/template/spec"),
                    manifest.at("/spec/template/spec"),
                    manifest.at("/spec/components/0/template/spec")));
            return warning(
                    folder,
                    storageOf(folder, context),
                    mounts,
                    first.at("/metadata/name").asText(),
                    job.id());
        } catch (KubeException unreadable) {
            return Optional.empty();
        }
    }

    /** A laptop's /home and the cluster's have the same path, and other files. */
    static Optional<String> warning(Path folder, Storage storage, LastingMounts mounts, String partition, long id) {
        if (mounts.isOfTheNode(folder) && storage != Storage.NETWORK) {
            return Optional.of(
                    ("job %d will have this machine's folder %s only if it runs on this machine, as its volume is a "
                                    + "hostPath. On another node it reads and writes that node's folder. berth logs %1$d shows the output.")
                            .formatted(id, folder));
        }
        if (mounts.hold(folder) && storage != Storage.LOCAL) {
            return Optional.empty();
        }
        String fault = "job %d will not have this machine's folder %s, and ".formatted(id, folder);
        if (mounts.folders().isEmpty()) {
            return Optional.of(fault
                    + ("the files that it writes end with its pod, as the partition %s has no shared volume. "
                                    + "Read its output with berth logs %d, or mount a volume with --template.")
                            .formatted(partition, id));
        }
        return Optional.of(fault
                + ("files that it writes outside %s end with its pod. Copy your files in with berth cp . %s:%s/FOLDER/, "
                                + "and submit with --chdir set to that folder. berth logs %d shows the output.")
                        .formatted(mounts, partition, mounts.folders().get(0), id));
    }

    private static Storage storageOf(Path folder, CommandContext context) {
        if (!isOnLocalDisk(folder)) {
            return Storage.NETWORK;
        }
        return context.variable("KUBERNETES_SERVICE_HOST").isEmpty() ? Storage.LOCAL : Storage.LOCAL_IN_POD;
    }

    private static boolean isOnLocalDisk(Path folder) {
        try {
            return LOCAL_FILE_SYSTEMS.contains(Files.getFileStore(folder).type());
        } catch (IOException unknown) {
            return false;
        }
    }
}
