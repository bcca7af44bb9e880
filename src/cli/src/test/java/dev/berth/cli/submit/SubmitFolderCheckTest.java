package dev.berth.cli.submit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.cli.json.Json;
import dev.berth.cli.kube.LastingMounts;
import dev.berth.cli.submit.SubmitFolderCheck.Storage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SubmitFolderCheckTest {
    private static final String PARTITION = """
            {"volumes": [{"name": "home", "nfs": {}}, {"name": "fast", "emptyDir": {}}, {"name": "node", "hostPath": {}}],
             "containers": [
               {"name": "sidecar", "volumeMounts": [{"name": "home", "mountPath": "/side"}]},
               {"name": "main", "volumeMounts": [{"name": "home", "mountPath": "/home"},
                 {"name": "fast", "mountPath": "/home/fast"}, {"name": "node", "mountPath": "/lustre"}]}]}""";
    private static final String JOB = """
            {"volumes": [{"name": "data", "persistentVolumeClaim": {}}],
             "containers": [{"name": "main", "volumeMounts": [{"name": "data", "mountPath": "/data"}]}]}""";

    @ParameterizedTest
    @CsvSource({
        "/home/alice,  NETWORK,      false",
        "/data/run,    NETWORK,      false",
        "/data/run,    LOCAL_IN_POD, false",
        "/lustre/run,  NETWORK,      false",
        "/lustre/run,  LOCAL,        true",
        "/lustre/run,  LOCAL_IN_POD, true",
        "/home/alice,  LOCAL,        true",
        "/homework,    NETWORK,      true",
        "/home/fast/x, NETWORK,      true",
        "/side,        NETWORK,      true"
    })
    void itWarnsUnlessTheJobGetsTheSameFolder(Path folder, Storage storage, boolean warns) throws IOException {
        LastingMounts mounts = new LastingMounts(List.of(Json.read(PARTITION), Json.read(JOB)));

        assertThat(SubmitFolderCheck.warning(folder, storage, mounts, "batch", 7)
                        .isPresent())
                .isEqualTo(warns);
    }

    @Test
    void itSaysWhatToDoWithAndWithoutAVolume() throws IOException {
        Path folder = Path.of("/Users/alice");
        LastingMounts some = new LastingMounts(List.of(Json.read(PARTITION)));

        assertThat(SubmitFolderCheck.warning(folder, Storage.LOCAL, some, "gpu", 7)
                        .orElseThrow())
                .contains("outside /home, /lustre end", "berth cp . gpu:/home/FOLDER/", "--chdir");
        assertThat(SubmitFolderCheck.warning(Path.of("/lustre/run"), Storage.LOCAL, some, "gpu", 7)
                        .orElseThrow())
                .contains("folder /lustre/run only if it runs on this machine", "hostPath", "berth logs 7");
        assertThat(SubmitFolderCheck.warning(folder, Storage.LOCAL, new LastingMounts(List.of()), "gpu", 7)
                        .orElseThrow())
                .contains("gpu has no shared volume", "berth logs 7");
    }
}
