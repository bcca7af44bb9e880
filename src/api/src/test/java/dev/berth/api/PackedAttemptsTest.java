package dev.berth.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PackedAttemptsTest {

    private static final KubernetesSerialization JSON = new KubernetesSerialization();
    private static final StoredProgress NONE =
            new StoredProgress(0, null, null, null, null, null, null, null, null, null);
    private static final Instant NOON = Instant.parse("2027-01-04T12:00:00Z");

    private final Random random = new Random(1);

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 32, 33, 500})
    void readsBackWhatWasStored(int count) {
        List<AttemptRecord> attempts =
                IntStream.range(0, count).mapToObj(this::atAnyStage).toList();

        StoredProgress read = JSON.unmarshal(JSON.asJson(NONE.withAttempts(attempts)), StoredProgress.class);

        assertThat(read.allAttempts()).isEqualTo(attempts);
        assertThat(read).isEqualTo(NONE.withAttempts(attempts));
        assertThat(read.packedAttempts() != null).isEqualTo(count > 32);
    }

    @Test
    void takesAFewBytesForEachRunningTask() {
        List<AttemptRecord> attempts =
                IntStream.range(0, 10_000).mapToObj(this::running).toList();

        assertThat(JSON.asJson(NONE.withAttempts(attempts))).hasSizeLessThan(16 * attempts.size());
    }

    @Test
    void showsTheAdmissionPolicyTheShortestLimitOfEachStage() {
        List<AttemptRecord> attempts =
                new ArrayList<>(IntStream.range(0, 40).mapToObj(this::running).toList());
        AttemptRecord shortest = running(40).limitedTo(5L);
        AttemptRecord stopping = running(41).decided(Outcome.of(JobState.PENDING, null, null), NOON);
        attempts.addAll(List.of(
                running(42).limitedTo(null),
                shortest,
                stopping,
                running(43).limitedTo(1L).ended(Outcome.of(JobState.COMPLETED, null, null), NOON)));

        assertThat(NONE.withAttempts(attempts).attempts()).containsExactly(shortest, stopping);
    }

    private AttemptRecord atAnyStage(int number) {
        var failure = new Outcome(JobState.FAILED, "NonZeroExitCode", "Pod " + number + " “failed”.", 3, null);
        var step = new StepRecord("batch", "run.sh", NOON, NOON.plusNanos(number), "0", 1, 1, 0, 3, null, number, 7);
        return switch (random.nextInt(4)) {
            case 0 -> placed(number);
            case 1 -> running(number);
            case 2 -> running(number).decided(failure, near(number));
            default ->
                running(number)
                        .ended(failure, near(number))
                        .withSteps(List.of(step), new AttemptRecord.Consumed(number, 7));
        };
    }

    private AttemptRecord running(int number) {
        return placed(number).released(near(number)).started(near(number));
    }

    private AttemptRecord placed(int number) {
        var share = new AttemptRecord.NodeShare(
                List.of("node" + random.nextInt(2000)), 1, 1000, 1 << 30, 0, Map.of("cpuMillis", 1000L), null);
        return AttemptRecord.placed(number, 3 * number, "all", List.of(share), null, false, 1.0, 3600L, near(number));
    }

    private Instant near(int number) {
        return NOON.plusMillis(10L * number).plusNanos(random.nextInt(100_000_000));
    }
}
