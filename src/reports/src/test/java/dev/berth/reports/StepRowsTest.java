package dev.berth.reports;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.api.AttemptRecord;
import dev.berth.query.RunInfo;
import dev.berth.query.State;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StepRowsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Completed   | 0    | exitCode: 1                       | COMPLETED     | FAILED
            Failed      | 143  | exitCode: 143, state: Timeout     | FAILED        | TIMEOUT
            Failed      | 139  | exitCode: 139                     | FAILED        | CANCELLED
            Timeout     | 143  | exitCode: 143                     | CANCELLED     | CANCELLED
            Cancelled   | 137  | exitCode: 0                       | CANCELLED     | COMPLETED
            OutOfMemory | 137  | exitCode: 137, state: OutOfMemory | FAILED        | OUT_OF_MEMORY
            OutOfMemory | 137  | exitCode: null                    | OUT_OF_MEMORY | CANCELLED
            OutOfMemory | null | exitCode: null                    | OUT_OF_MEMORY | OUT_OF_MEMORY
            """)
    void stepsHaveSlurmsStates(String job, String scriptsCode, String srun, State ofScript, State ofSrun) {
        String common = "name: x, start: '2027-01-04T10:00:00Z', end: '2027-01-04T10:01:00Z', ranks: '0'";
        AttemptRecord attempt = new KubernetesSerialization()
                .unmarshal(
                        "placedAt: '2027-01-04T10:00:00Z'\noutcome: {state: %s}\nsteps: [{id: '0', %s, %s}, {id: batch, %s, exitCode: %s}]"
                                .formatted(job, common, srun, common, scriptsCode),
                        AttemptRecord.class);

        assertThat(StepRows.of(attempt, List.of("n1")))
                .extracting(RunInfo.Step::state)
                .containsExactly(ofScript, ofSrun);
    }
}
