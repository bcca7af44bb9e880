package dev.berth.scheduler;

import static dev.berth.scheduler.Fixtures.at;
import static dev.berth.scheduler.Fixtures.cpus;
import static dev.berth.scheduler.Fixtures.job;
import static dev.berth.scheduler.Fixtures.minutes;
import static dev.berth.scheduler.Fixtures.node;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class WhatIfTest {
    private static final Hold HELD = new Hold(Reason.JOB_HELD_USER, "Held.");

    private final Site site = limitedSite();

    private static Site limitedSite() {
        var site = new Site(node("n1", 4));
        site.scheduler.putAccount(Account.builder("physics")
                .limits(Limits.builder()
                        .total(ScopeLimits.builder()
                                .submittedJobs(5)
                                .cpuMillis(3000)
                                .build())
                        .build())
                .build());
        return site;
    }

    private Reason reasonFor(JobRequest.Builder request, int tasks) {
        return site.scheduler
                .explainIfSubmitted(request.build(), tasks)
                .orElseThrow()
                .reason();
    }

    private static void submit(Scheduler scheduler, JobRequest request, int tasks) {
        var indexes = new BitSet();
        indexes.set(0, tasks);
        scheduler.submit(request);
        scheduler.addIndexes(request.id(), indexes);
    }

    @Test
    void aHeldJobIsToldWhatItWouldMeetAndStaysHeld() {
        site.run(0, job(1, cpus(1)), job(2, cpus(1)).hold(HELD));

        assertThat(reasonFor(job(2, cpus(1)), 1).kind()).isEqualTo(Reason.Kind.TURN);
        assertThat(reasonFor(job(2, cpus(1)).qos("none"), 1)).isEqualTo(Reason.INVALID_QOS);
        assertThat(reasonFor(job(2, cpus(5)), 1)).isEqualTo(Reason.BAD_CONSTRAINTS);
        assertThat(reasonFor(job(2, cpus(1)).reservation("none"), 1)).isEqualTo(Reason.RESERVATION);
        assertThat(reasonFor(job(2, cpus(3)), 1)).isEqualTo(Reason.ACCOUNT_CPUS);
        assertThat(reasonFor(job(2, cpus(1)).array(JobArray.UNTHROTTLED), 4).kind())
                .isEqualTo(Reason.Kind.TURN);
        assertThat(reasonFor(job(2, cpus(1)).array(JobArray.UNTHROTTLED), 5)).isEqualTo(Reason.ACCOUNT_SUBMITTED);
        assertThat(site.run(1)).isEmpty();
        assertThat(site.why(2).reason()).isEqualTo(Reason.JOB_HELD_USER);
    }

    @Test
    void theForecastPutsTheRequestInPlaceOfItsJob() {
        site.run(0, job(1, "a", cpus(4)).timeLimit(minutes(30)));
        site.run(
                1,
                job(2, "a", cpus(4)).timeLimit(minutes(20)),
                job(3, "a", cpus(4)).timeLimit(minutes(10)),
                job(4, "new", cpus(4)).hold(HELD));

        assertThat(site.scheduler
                        .forecastIfSubmitted(job(4, "a", cpus(4)).build(), 1, at(1))
                        .map(StartForecast::expected))
                .contains(at(60));
        assertThat(site.scheduler
                        .forecastIfSubmitted(job(2, "a", cpus(4)).nice(100).build(), 1, at(1))
                        .map(StartForecast::expected))
                .contains(at(40));
        assertThat(site.scheduler
                        .forecastIfSubmitted(job(4, "new", cpus(4)).build(), 1, at(1))
                        .map(StartForecast::expected))
                .contains(at(30));
        assertThat(site.scheduler.forecastIfSubmitted(job(4, "a", cpus(5)).build(), 1, at(1)))
                .isEmpty();
    }

    @Test
    void laterJobsDoNotPassAnArrayThatWaitsAtASubmitLimit() {
        submit(
                site.scheduler,
                job(1, cpus(1)).array(JobArray.UNTHROTTLED).hold(HELD).build(),
                3);
        submit(site.scheduler, job(2, cpus(1)).array(JobArray.UNTHROTTLED).build(), 3);
        site.run(0);

        assertThat(reasonFor(job(3, cpus(1)), 1)).isEqualTo(Reason.ACCOUNT_SUBMITTED);
        assertThat(site.run(1, job(3, cpus(1)))).isEmpty();
        site.scheduler.withdraw(1);
        assertThat(site.run(2)).containsExactly(2L, 2L, 2L);
    }

    @Property(tries = 50)
    void askingChangesNoDecisionAndForetellsTheReason(@ForAll long seed) {
        var random = new Random(seed);
        Scheduler asked = limitedSite().scheduler;
        Scheduler leftAlone = limitedSite().scheduler;
        var running = new ArrayList<ArrayTaskId>();
        for (int minute = 0; minute < 40; minute++) {
            JobRequest question = request(random, random.nextInt(minute + 2), "stranger" + minute);
            asked.explainIfSubmitted(question, 2);
            asked.forecastIfSubmitted(question, 2, at(minute));
            asked.estimate(question);

            JobRequest request = request(random, minute, "chemistry");
            int tasks = 1 + random.nextInt(3);
            Reason foretold =
                    asked.explainIfSubmitted(request, tasks).orElseThrow().reason();
            List.of(asked, leftAlone).forEach(scheduler -> submit(scheduler, request, tasks));
            assertThat(foretold)
                    .isEqualTo(leftAlone.explain(minute).orElseThrow().reason());

            SchedulingResult result = leftAlone.schedule(at(minute)).orThrow();
            assertThat(asked.schedule(at(minute))).isEqualTo(result);
            assertThat(asked.shares(at(minute))).isEqualTo(leftAlone.shares(at(minute)));
            result.starts().forEach(start -> running.add(start.task()));
            if (!running.isEmpty()) {
                ArrayTaskId ended = running.remove(random.nextInt(running.size()));
                asked.finish(ended, at(minute + 1));
                leftAlone.finish(ended, at(minute + 1));
            }
        }
    }

    private static JobRequest request(Random random, long id, String otherAccount) {
        return job(id, random.nextBoolean() ? "physics" : otherAccount, cpus(1 + random.nextInt(3)))
                .timeLimit(minutes(1 + random.nextInt(30)))
                .array(random.nextBoolean() ? JobArray.UNTHROTTLED : null)
                .build();
    }
}
