package dev.berth.api;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.berth.api.AttemptRecord.NodeShare;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Attempts field by field, with each number as its difference from the one before, and each other value once. The tasks
 * of an array differ in little else than their node and their times, so this compresses to a few bytes for each.
 *
 * @param rest the attempts without the fields that have a column
 */
@ResourcePart
record AttemptColumns(
        Differences number,
        Differences index,
        Dictionary<List<NodeShare>> shares,
        Differences placedAt,
        Differences releasedAt,
        Differences startedAt,
        Differences decidedAt,
        Differences endedAt,
        Dictionary<AttemptRecord> rest) {

    private static final int MOST_BYTES = 64 << 20;
    private static final ObjectMapper JSON = new ObjectMapper().registerModule(new JavaTimeModule());

    /** Numbers, of which some may be absent. */
    record Differences(List<@Nullable Long> steps) {

        static Differences of(List<AttemptRecord> attempts, Function<AttemptRecord, @Nullable Number> field) {
            List<@Nullable Long> steps = new ArrayList<>();
            long last = 0;
            for (AttemptRecord attempt : attempts) {
                Number value = field.apply(attempt);
                if (value == null) {
                    steps.add(null);
                } else {
                    steps.add(value.longValue() - last);
                    last = value.longValue();
                }
            }
            return new Differences(steps);
        }

        static Differences ofTimes(List<AttemptRecord> attempts, Function<AttemptRecord, @Nullable Instant> field) {
            return of(
                    attempts,
                    attempt -> Optional.ofNullable(field.apply(attempt))
                            .map(Instant::toEpochMilli)
                            .orElse(null));
        }

        <T> List<@Nullable T> values(LongFunction<T> meaning) {
            List<@Nullable T> values = new ArrayList<>();
            long last = 0;
            for (Long step : steps) {
                last += step == null ? 0 : step;
                values.add(step == null ? null : meaning.apply(last));
            }
            return values;
        }
    }

    /** Values that repeat. */
    record Dictionary<T>(List<T> distinct, Differences positions) {

        static <T> Dictionary<T> of(List<AttemptRecord> attempts, Function<AttemptRecord, T> field) {
            Map<T, Integer> known = new LinkedHashMap<>();
            var positions = Differences.of(
                    attempts, attempt -> known.computeIfAbsent(field.apply(attempt), fresh -> known.size()));
            return new Dictionary<>(List.copyOf(known.keySet()), positions);
        }

        List<@Nullable T> values() {
            return positions.values(position -> distinct.get((int) position));
        }
    }

    static AttemptColumns of(List<AttemptRecord> attempts) {
        return new AttemptColumns(
                Differences.of(attempts, AttemptRecord::number),
                Differences.of(attempts, AttemptRecord::index),
                Dictionary.of(attempts, AttemptRecord::shares),
                Differences.ofTimes(attempts, AttemptRecord::placedAt),
                Differences.ofTimes(attempts, AttemptRecord::releasedAt),
                Differences.ofTimes(attempts, AttemptRecord::startedAt),
                Differences.ofTimes(attempts, AttemptRecord::decidedAt),
                Differences.ofTimes(attempts, AttemptRecord::endedAt),
                Dictionary.of(attempts, AttemptColumns::restOf));
    }

    static AttemptColumns unpack(String text) {
        try {
            return JSON.readValue(CompressedText.unpack(text, MOST_BYTES), AttemptColumns.class);
        } catch (IOException damaged) {
            throw new IllegalArgumentException("Packed attempts are damaged: " + damaged.getMessage(), damaged);
        }
    }

    String pack() {
        try {
            return CompressedText.pack(JSON.writeValueAsBytes(this));
        } catch (JsonProcessingException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    List<AttemptRecord> attempts() {
        var numbers = number.values(Math::toIntExact);
        var indexes = index.values(Math::toIntExact);
        var held = shares.values();
        var placed = placedAt.values(Instant::ofEpochMilli);
        var released = releasedAt.values(Instant::ofEpochMilli);
        var started = startedAt.values(Instant::ofEpochMilli);
        var decided = decidedAt.values(Instant::ofEpochMilli);
        var ended = endedAt.values(Instant::ofEpochMilli);
        var rests = rest.values();
        return IntStream.range(0, numbers.size())
                .mapToObj(row -> {
                    AttemptRecord other = requireNonNull(rests.get(row));
                    return new AttemptRecord(
                            requireNonNull(numbers.get(row)),
                            indexes.get(row),
                            other.partition(),
                            requireNonNull(held.get(row)),
                            other.podSets(),
                            other.wholeNodes(),
                            other.billing(),
                            other.limitSeconds(),
                            requireNonNull(placed.get(row)),
                            released.get(row),
                            started.get(row),
                            decided.get(row),
                            ended.get(row),
                            other.outcome(),
                            other.steps(),
                            other.consumed());
                })
                .toList();
    }

    private static AttemptRecord restOf(AttemptRecord attempt) {
        return new AttemptRecord(
                0,
                null,
                attempt.partition(),
                List.of(),
                attempt.podSets(),
                attempt.wholeNodes(),
                attempt.billing(),
                attempt.limitSeconds(),
                Instant.EPOCH,
                null,
                null,
                null,
                null,
                attempt.outcome(),
                attempt.steps(),
                attempt.consumed());
    }
}
