package dev.berth.history;

import static dev.berth.history.HistoryContract.EVERY;
import static dev.berth.history.Rows.job;
import static dev.berth.history.Rows.minute;
import static dev.berth.query.State.COMPLETED;
import static dev.berth.query.State.FAILED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.query.JobRow;
import dev.berth.query.OutputId;
import dev.berth.testkit.Checkout;
import dev.berth.testkit.Postgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class HistoryCopierTest {
    private static final Clock CLOCK = Clock.fixed(minute(60), ZoneOffset.UTC);
    private static final OutputId OUTPUT = new OutputId("lab", Rows.uid(1), 0, 0);

    private static Postgres postgres;

    private Database source;
    private Database target;

    @BeforeAll
    static void start() {
        postgres = Postgres.start();
    }

    @AfterAll
    static void stop() {
        postgres.close();
    }

    @BeforeEach
    void open(@TempDir Path folder) {
        source = Database.sqlite(folder.resolve("history.db"));
        target = Database.postgresql(postgres.newDatabase(), postgres.credentials());
    }

    @Test
    void aCopyThatIsCutOffKeepsHistoryClosedAndIsWholeOnceItIsRepeated() throws SQLException {
        List<JobRow> rows = LongStream.rangeClosed(1, 2500)
                .mapToObj(id -> job(id).named("Über \0 'it' " + id).ran(0, COMPLETED, 0, 5))
                .toList();
        record(source, rows);
        byte[] noise = new byte[9 << 20];
        new Random(1).nextBytes(noise);
        put(source, new KeptOutput(noise, minute(4), true, true, minute(5)));
        target.migrate();
        postgres.execute("ALTER TABLE attempts ADD CONSTRAINT cut CHECK (id < 2400)");
        Database waiting = target.afterCopy("move");

        try (HistoryWriteQueue recorder = HistoryWriteQueue.start(waiting, null, 10, CLOCK)) {
            var history = new History(waiting, recorder);
            JobRow later = job(3000).ran(0, FAILED, 6, 7);
            CompletableFuture<Void> written =
                    recorder.offer(List.of(new HistoryEntry.Attempt(later))).orElseThrow();

            assertThatThrownBy(() -> HistoryCopier.copy(source, target, "move"))
                    .hasMessageContaining("cut")
                    .hasMessageNotContaining("INSERT");
            assertThat(cells(target, "SELECT id FROM attempts")).hasSize(2000);
            assertThatThrownBy(() -> history.find(EVERY, List.of())).hasMessageContaining("berth-history-copy");
            assertThatThrownBy(() -> find(waiting)).hasMessageContaining("berth-history-copy");
            assertThat(written).isNotDone();

            postgres.execute("ALTER TABLE attempts DROP CONSTRAINT cut");
            assertThat(HistoryCopier.copy(source, target, "move")).isEqualTo(new HistoryCopier.Copied(2500, 1));
            written.join();

            List<JobRow> all = history.find(EVERY, List.of());
            assertThat(all.subList(0, 2500)).isEqualTo(rows);
            assertThat(all.subList(2500, all.size())).containsExactly(later);
            assertThat(find(waiting))
                    .usingRecursiveComparison()
                    .ignoringFields("content")
                    .isEqualTo(find(source));
            assertThat(find(waiting).content()).isEqualTo(noise);
        }
    }

    @Test
    void aLaterCopyAddsWhatIsNewAndUndoesNothing() throws SQLException {
        put(source, new KeptOutput(new byte[] {1}, null, false, false, minute(9)));
        HistoryCopier.copy(source, target, "first");
        put(target, new KeptOutput(new byte[] {1, 2}, null, false, true, minute(8)));
        record(target, List.of(job(1).ran(0, COMPLETED, 0, 8)));
        record(source, List.of(job(2).ran(0, COMPLETED, 0, 9)));

        assertThatThrownBy(() -> find(target.afterCopy("second"))).isInstanceOf(HistoryUnavailableException.class);
        HistoryCopier.copy(source, target, "second");

        assertThat(find(target.afterCopy("second")).content()).containsExactly(1, 2);
        assertThat(cells(target, "SELECT id FROM attempts ORDER BY id")).containsExactly("1", "2");
    }

    @Test
    void whatTheFirstReleaseStoredIsCopiedWhole() throws IOException, SQLException {
        String dump = Files.readString(Checkout.path("src/e2e/src/test/resources/format-1/sqlite.sql"));
        try (Connection connection = source.connect();
                Statement load = connection.createStatement()) {
            connection.setAutoCommit(true);
            load.executeUpdate(dump);
        }
        String everything =
                "SELECT job_uid, id, ended_at, memory_bytes, detail FROM attempts ORDER BY id, attempt, placed";
        List<String> stored = cells(source, everything);

        HistoryCopier.copy(source, target, "move");

        assertThat(cells(target, everything)).isNotEmpty().isEqualTo(stored);
    }

    @Test
    void aDamagedSourceNeverOpensTheTarget(@TempDir Path folder) throws IOException {
        Path damaged = Files.writeString(folder.resolve("damaged.db"), "not a database ".repeat(100));

        assertThatThrownBy(() -> HistoryCopier.copy(Database.sqlite(damaged), target, "move"))
                .hasMessageContaining("not a database");
        assertThatThrownBy(() -> find(target.afterCopy("move"))).isInstanceOf(HistoryUnavailableException.class);
    }

    /** A table that a migration adds must be copied too. */
    @Test
    void thereIsNoOtherTable() throws SQLException {
        source.migrate();

        assertThat(cells(source, "SELECT name FROM sqlite_master WHERE type = 'table'"))
                .containsExactlyInAnyOrder("attempts", "outputs", "copies", "berth_migrations");
    }

    private static void record(Database database, List<JobRow> rows) throws SQLException {
        try (var inserter = new HistoryInserter(database)) {
            inserter.write(
                    rows.stream().<HistoryEntry>map(HistoryEntry.Attempt::new).toList(), minute(0));
        }
    }

    private static void put(Database database, KeptOutput output) {
        try (OutputStore store = outputs(database)) {
            store.put(OUTPUT, output);
        }
    }

    private static KeptOutput find(Database database) {
        try (OutputStore store = outputs(database)) {
            return store.find(OUTPUT).orElseThrow();
        }
    }

    private static OutputStore outputs(Database database) {
        return new OutputStore(database, Duration.ofDays(1), 1 << 30, CLOCK);
    }

    private static List<String> cells(Database database, String query) throws SQLException {
        List<String> cells = new ArrayList<>();
        try (Connection connection = database.connect()) {
            new SqlBuilder(query).query(connection, row -> {
                for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
                    cells.add(row.getString(column));
                }
                return true;
            });
        }
        return cells;
    }
}
