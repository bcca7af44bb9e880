package dev.berth.history;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.ds.PGSimpleDataSource;
import org.postgresql.util.PSQLState;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;

/** Where history is kept. Making one touches nothing, so it works while the database is down. */
public final class Database {
    static final int CONNECT_SECONDS = 5;
    private static final int PATIENCE_SECONDS = 60;

    private interface Source {
        DataSource get() throws SQLException;
    }

    private final String kind;
    private final Source source;
    private final Lock writing = new ReentrantLock(true);

    private Database(String kind, Source source) {
        this.kind = kind;
        this.source = source;
    }

    public static Database sqlite(Path file) {
        SQLiteConfig config = new SQLiteConfig();
        // Readers then never hold up the writer.
        config.setJournalMode(SQLiteConfig.JournalMode.WAL);
        // A Job may be deleted once it is recorded, so a commit has to survive a power cut.
        config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
        config.setBusyTimeout(CONNECT_SECONDS * 1000);
        SQLiteDataSource source = new SQLiteDataSource(config);
        source.setUrl("jdbc:sqlite:" + file.toAbsolutePath().toUri());
        return new Database("sqlite", () -> source);
    }

    /**
     * Takes a JDBC URL, with or without {@code jdbc:} before it.
     *
     * @param credentials a folder with the files username and password, as a mounted Secret gives. They are read for
     *     each connection, so that they can be changed.
     */
    public static Database postgresql(String url, @Nullable Path credentials) {
        String jdbcUrl = url.strip().replaceFirst("^(jdbc:)?postgres(ql)?:", "jdbc:postgresql:");
        if (jdbcUrl.matches("[^?]*@.*") || Driver.parseURL(jdbcUrl, null) == null) {
            // The URL may hold a password, so it is not repeated.
            throw new IllegalArgumentException(
                    "The history's URL must look like postgresql://host:5432/database, with the user and password given apart.");
        }
        return new Database("postgresql", () -> {
            PGSimpleDataSource source = new PGSimpleDataSource();
            source.setApplicationName("berth");
            source.setLoginTimeout(CONNECT_SECONDS);
            source.setSocketTimeout(PATIENCE_SECONDS);
            source.setUrl(jdbcUrl);
            if (credentials != null) {
                source.setUser(firstLine(credentials.resolve("username")));
                source.setPassword(firstLine(credentials.resolve("password")));
            }
            return source;
        });
    }

    /**
     * The same database, which counts as down until {@link HistoryCopier} has finished the copy with this ID. Before
     * that, searches would leave jobs out, and a restarted operator would record again what it had recorded better.
     */
    public Database afterCopy(String id) {
        AtomicBoolean whole = new AtomicBoolean();
        return new Database(kind, () -> {
            if (!whole.get() && !hasCopy(id)) {
                throw new SQLException("it waits for the Job berth-history-copy to bring the records of SQLite");
            }
            whole.set(true);
            return source.get();
        });
    }

    /** Either sqlite or postgresql. */
    public String kind() {
        return kind;
    }

    /** Held for each transaction that writes. SQLite fails one that has read, if another writes before it does. */
    Lock writing() {
        return writing;
    }

    void migrate() throws SQLException {
        writing.lock();
        try {
            Flyway.configure(Database.class.getClassLoader())
                    .dataSource(source.get())
                    .locations("classpath:dev/berth/history/migrations")
                    .failOnMissingLocations(true)
                    // The schema may hold other programs' tables.
                    .table("berth_migrations")
                    .baselineOnMigrate(true)
                    .baselineVersion("0")
                    .load()
                    .migrate();
        } catch (FlywayException failure) {
            throw failure.getCause() instanceof SQLException cause
                    ? cause
                    : new SQLException(failure.getMessage(), failure);
        } finally {
            writing.unlock();
        }
    }

    /** A connection whose statements form one transaction until it commits. */
    Connection connect() throws SQLException {
        Connection connection = source.get().getConnection();
        connection.setTransactionIsolation(
                kind.equals("sqlite") ? Connection.TRANSACTION_SERIALIZABLE : Connection.TRANSACTION_REPEATABLE_READ);
        connection.setAutoCommit(false);
        return connection;
    }

    private boolean hasCopy(String id) throws SQLException {
        try (Connection connection = connect();
                PreparedStatement select = connection.prepareStatement("SELECT 1 FROM copies WHERE id = ?")) {
            select.setString(1, id);
            return select.executeQuery().next();
        } catch (SQLException failure) {
            if (PSQLState.UNDEFINED_TABLE.getState().equals(failure.getSQLState())) {
                return false;
            }
            throw failure;
        }
    }

    private static String firstLine(Path file) throws SQLException {
        try {
            return Files.readString(file).lines().findFirst().orElse("");
        } catch (IOException failure) {
            throw new SQLException("Cannot read " + file, failure);
        }
    }
}
