package dev.berth.history;

import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Copies all that one database holds into another. It deletes nothing, and may be cut off and repeated. */
public final class HistoryCopier {
    private static final int ROWS_AT_ONCE = 2000;
    private static final int BYTES_AT_ONCE = 8 << 20;

    /** How many rows the source has of each. */
    public record Copied(long records, long outputs) {}

    /** @param newer when a row takes the place of the one that the target has under its key */
    private record Table(String name, String key, String newer) {
        String upsert(List<String> columns) {
            return "INSERT INTO %s (%s) VALUES (%s) ON CONFLICT (%s) DO UPDATE SET %s WHERE %s"
                    .formatted(
                            name,
                            String.join(", ", columns),
                            String.join(", ", Collections.nCopies(columns.size(), "?")),
                            key,
                            columns.stream()
                                    .map(column -> column + " = excluded." + column)
                                    .collect(joining(", ")),
                            newer);
        }
    }

    private static final Table ATTEMPTS =
            new Table("attempts", "job_uid, array_index, attempt, placed", "excluded.ended_at > attempts.ended_at");
    private static final Table OUTPUTS = new Table(
            "outputs",
            "namespace, job_uid, attempt, pod_rank",
            "(excluded.complete, excluded.as_of) > (outputs.complete, outputs.as_of)");

    private HistoryCopier() {}

    /** Nobody may write to the source meanwhile. The last step opens the target to those who {@link Database#afterCopy wait for this ID}. */
    public static Copied copy(Database source, Database target, String id) throws SQLException {
        target.migrate();
        // An earlier release may have written it.
        source.migrate();
        try (Connection from = source.connect();
                Connection to = target.connect()) {
            var copied = new Copied(copy(ATTEMPTS, from, to), copy(OUTPUTS, from, to));
            new SqlBuilder("INSERT INTO copies (id) VALUES (?) ON CONFLICT DO NOTHING", id).update(to);
            to.commit();
            return copied;
        }
    }

    private static long copy(Table table, Connection from, Connection to) throws SQLException {
        try (Statement select = from.createStatement();
                ResultSet rows = select.executeQuery("SELECT * FROM " + table.name())) {
            List<String> columns = new ArrayList<>();
            for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                columns.add(rows.getMetaData().getColumnName(column));
            }
            try (PreparedStatement upsert = to.prepareStatement(table.upsert(columns))) {
                long count = 0;
                long bytes = 0;
                while (rows.next()) {
                    for (int column = 1; column <= columns.size(); column++) {
                        Object value = rows.getObject(column);
                        upsert.setObject(column, value);
                        bytes += value instanceof byte[] content ? content.length : 0;
                    }
                    upsert.addBatch();
                    if (++count % ROWS_AT_ONCE == 0 || bytes >= BYTES_AT_ONCE) {
                        commit(upsert);
                        bytes = 0;
                    }
                }
                commit(upsert);
                return count;
            }
        }
    }

    private static void commit(PreparedStatement batch) throws SQLException {
        try {
            batch.executeBatch();
        } catch (SQLException failure) {
            // The failure of a batch would repeat its statement, with users' records and output.
            throw failure.getNextException() == null ? failure : failure.getNextException();
        }
        batch.getConnection().commit();
    }
}
