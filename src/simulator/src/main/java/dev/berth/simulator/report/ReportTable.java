package dev.berth.simulator.report;

import dev.berth.simulator.metrics.Percentiles;
import dev.berth.simulator.metrics.ScheduleMetrics;
import dev.berth.slurm.PrintableText;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** A table that the text and the page share. Its first column names the rows. */
record ReportTable(String caption, List<String> header, List<List<String>> rows) {
    private static final int MOST_ACCOUNTS = 10;

    /** One figure of each policy. */
    private record Row(String title, Function<ScheduleMetrics, String> cell) {}

    private static final List<Row> OVERVIEW = List.of(
            new Row(
                    "Mean bounded slowdown",
                    of -> NumberFormats.decimal(of.boundedSlowdown().mean())),
            new Row("Mean wait", of -> NumberFormats.seconds(of.waitSeconds().mean())),
            new Row("Median wait", of -> NumberFormats.seconds(of.waitSeconds().median())),
            new Row(
                    "95th percentile wait",
                    of -> NumberFormats.seconds(of.waitSeconds().p95())),
            new Row("Longest wait", of -> NumberFormats.seconds(of.waitSeconds().max())),
            new Row(
                    "Longest wait within share",
                    of -> NumberFormats.seconds((double) of.longestWaitWithinShareSeconds())),
            new Row("Jobs held back by fair-share", of -> NumberFormats.whole(of.heldBackJobs())),
            new Row("Utilisation", of -> NumberFormats.percent(of.utilisation())),
            new Row("Expected start, median error", of -> error(of.expectedStartErrorSeconds(), Percentiles::median)),
            new Row("Expected start, mean error", of -> error(of.expectedStartErrorSeconds(), Percentiles::mean)),
            new Row("Likely start, median error", of -> error(of.likelyStartErrorSeconds(), Percentiles::median)),
            new Row("Likely start, mean error", of -> error(of.likelyStartErrorSeconds(), Percentiles::mean)),
            new Row(
                    "Starts within the likely range",
                    of -> of.likelyStartErrorSeconds().count() == 0
                            ? "-"
                            : NumberFormats.percent(of.likelyRangeCoverage())),
            new Row("Preemptions", of -> NumberFormats.whole(of.preemptions())));

    private static final Row NODE_HOURS =
            new Row("Elastic node-hours", of -> NumberFormats.decimal(Objects.requireNonNullElse(of.nodeHours(), 0.0)));

    static ReportTable overview(List<ScheduleMetrics> policies) {
        boolean elastic = policies.stream().anyMatch(figures -> figures.nodeHours() != null);
        Stream<Row> domains = policies.stream()
                .flatMap(figures -> figures.domainsPerJob().keySet().stream())
                .distinct()
                .map(level -> new Row(
                        "Domains per job, " + PrintableText.printable(level),
                        of -> String.format(
                                Locale.ROOT, "%.2f", of.domainsPerJob().getOrDefault(level, 0.0))));
        return new ReportTable(
                "Figures",
                row("Policy", policies.stream().map(ScheduleMetrics::policy)),
                Stream.of(OVERVIEW.stream(), Stream.of(NODE_HOURS).filter(row -> elastic), domains)
                        .flatMap(rows -> rows)
                        .map(figure -> row(figure.title(), policies.stream().map(figure.cell())))
                        .toList());
    }

    static ReportTable accounts(ScheduleMetrics figures) {
        int all = figures.accounts().size();
        return new ReportTable(
                (all > MOST_ACCOUNTS ? "The " + MOST_ACCOUNTS + " largest of " + all + " accounts" : "Accounts")
                        + " under " + figures.policy(),
                List.of("Account", "Jobs", "Share", "When contested", "Mean wait", "Slowdown"),
                figures.accounts().stream()
                        .limit(MOST_ACCOUNTS)
                        .map(account -> List.of(
                                PrintableText.printable(account.account()),
                                NumberFormats.whole(account.jobs()),
                                NumberFormats.percent(account.share()),
                                NumberFormats.percent(account.contestedShare()),
                                NumberFormats.seconds(account.meanWaitSeconds()),
                                NumberFormats.decimal(account.meanBoundedSlowdown())))
                        .toList());
    }

    private static String error(Percentiles errors, ToDoubleFunction<Percentiles> which) {
        return errors.count() == 0 ? "-" : NumberFormats.seconds(which.applyAsDouble(errors));
    }

    private static List<String> row(String title, Stream<String> cells) {
        return Stream.concat(Stream.of(title), cells).toList();
    }
}
