package dev.berth.operator.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.berth.api.Job;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import org.junit.jupiter.api.Test;

class SharingDeserializationTest {
    private static final String SCRIPT = "#!/bin/sh " + "x".repeat(1000);

    private final KubernetesSerialization json = sharing();

    @Test
    void jobsShareWhatIsEqualAndNothingElse() {
        Job one = read("one", 1, "a");
        Job alike = read("alike", 2, "a");
        Job other = read("other", 3, "b");

        assertThat(alike.getSpec()).isSameAs(one.getSpec());
        assertThat(alike.getStatus().conditions()).isSameAs(one.getStatus().conditions());
        assertThat(alike.getMetadata().getLabels()).isSameAs(one.getMetadata().getLabels());
        assertThat(other.getSpec().script()).isSameAs(one.getSpec().script());
        assertThat(other.getSpec().args()).containsExactly("b");
    }

    @Test
    void oneVersionOfAJobIsKeptOnceAndUnchanged() {
        Job job = read("job", 1, "a");

        assertThat(read("job", 1, "a")).isSameAs(job);
        assertThat(read("job", 2, "a").getMetadata().getResourceVersion()).isEqualTo("2");
        assertThat(job).isEqualTo(new KubernetesSerialization().unmarshal(text("job", 1, "a"), Job.class));
    }

    private Job read(String name, int version, String argument) {
        return UnreadFields.drop(json.unmarshal(text(name, version, argument), Job.class));
    }

    private static String text(String name, int version, String argument) {
        return """
                {"metadata": {"name": "%s", "resourceVersion": "%d", "labels": {"team": "physics"}},
                 "spec": {"nodes": 2, "script": "%s", "args": ["%s"]},
                 "status": {"id": 7, "state": "Pending", "conditions": [{"type": "Ready", "status": "False"}]}}""".formatted(name, version, SCRIPT, argument);
    }

    private static KubernetesSerialization sharing() {
        var mapper = new ObjectMapper();
        new SharingDeserialization().customize(mapper);
        return new KubernetesSerialization(mapper, true);
    }
}
