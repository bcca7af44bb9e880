package dev.berth.operator.recording;

import static dev.berth.operator.recording.HistoryCopyJob.handedOver;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.api.Berth;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import java.util.List;
import org.junit.jupiter.api.Test;

class HistoryCopyJobTest {
    private static final String SQLITE = "BERTH_HISTORY_RETENTION";
    private static final String POSTGRESQL = "BERTH_HISTORY_URL";

    @Test
    void theCopyBeginsOnlyOnceNoOperatorCanWriteToSqlite() {
        Pod leader = operator(POSTGRESQL, true, "Running");

        assertThat(handedOver(List.of())).isFalse();
        assertThat(handedOver(List.of(operator(POSTGRESQL, false, "Running")))).isFalse();
        assertThat(handedOver(List.of(operator(SQLITE, true, "Running")))).isFalse();
        assertThat(handedOver(List.of(leader, operator(SQLITE, false, "Running"))))
                .isFalse();
        assertThat(handedOver(List.of(leader, operator(SQLITE, true, "Failed"))))
                .isTrue();
    }

    private static Pod operator(String variable, boolean leading, String phase) {
        return new PodBuilder()
                .withNewMetadata()
                .addToLabels(Berth.LEADING_LABEL, String.valueOf(leading))
                .endMetadata()
                .withNewSpec()
                .addNewContainer()
                .addNewEnv()
                .withName(variable)
                .endEnv()
                .endContainer()
                .endSpec()
                .withNewStatus()
                .withPhase(phase)
                .endStatus()
                .build();
    }
}
