package dev.berth.operator.app;

import dev.berth.operator.control.ControllerRunner;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Liveness;
import org.eclipse.microprofile.health.Readiness;

/** The liveness and readiness checks of the operator's pod. */
@Singleton
class Probes {
    @Produces
    @Singleton
    @Liveness
    HealthCheck loopTurns(ControllerRunner engine) {
        return () -> HealthCheckResponse.named("loop").status(engine.alive()).build();
    }

    @Produces
    @Singleton
    @Readiness
    HealthCheck caughtUpOrStandingBy(ControllerRunner engine) {
        return () -> HealthCheckResponse.named("scheduling")
                .status(engine.ready() || engine.preparedToLead())
                .build();
    }
}
