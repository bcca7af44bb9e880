package dev.berth.operator.recording;

import dev.berth.history.Database;
import dev.berth.slurm.Durations;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/** The {@code berth.history.*} properties. */
@ConfigMapping(prefix = "berth.history")
public interface HistoryConfig {
    String DEFAULT_FILE = "history.db";

    /** Of PostgreSQL. Without it, history is kept in {@link #file}. */
    Optional<String> url();

    /** A folder with the files username and password. */
    Optional<Path> credentials();

    /** The ID of the copy from SQLite that PostgreSQL must have before it is used. The chart sets it. */
    Optional<String> copy();

    @WithDefault(DEFAULT_FILE)
    Path file();

    @WithDefault("8760h")
    String retention();

    default Database database() {
        return url().map(url -> Database.postgresql(url, credentials().orElse(null)))
                .map(postgresql -> copy().map(postgresql::afterCopy).orElse(postgresql))
                .orElseGet(() -> Database.sqlite(file()));
    }

    /** Empty if records are kept for ever. */
    default Optional<Duration> keptFor() {
        try {
            Optional<Duration> time = Durations.parse(retention());
            if (time.filter(Duration::isZero).isPresent()) {
                throw new IllegalArgumentException("nothing would be kept; UNLIMITED keeps everything");
            }
            return time;
        } catch (IllegalArgumentException error) {
            throw new IllegalArgumentException("berth.history.retention: " + error.getMessage(), error);
        }
    }
}
