package dev.berth.e2e.plane;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.berth.query.JobRow;
import dev.berth.query.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;

/** Reads an operator's API. */
record ApiClient(URI base) {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final ObjectMapper JSON = new ObjectMapper().registerModule(new JavaTimeModule());

    HttpResponse<String> send(String path) {
        HttpRequest request = HttpRequest.newBuilder(base.resolve(path))
                .timeout(Duration.ofSeconds(30))
                .build();
        return HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
    }

    HttpResponse<String> patch(String path, String jsonPatch, String... headers) {
        HttpRequest request = HttpRequest.newBuilder(base.resolve(path))
                .timeout(Duration.ofSeconds(30))
                .header("Content-Type", "application/json-patch+json")
                .headers(headers)
                .method("PATCH", HttpRequest.BodyPublishers.ofString(jsonPatch))
                .build();
        return HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
    }

    <T> T get(String path, Class<T> type) {
        return read(path, HttpURLConnection.HTTP_OK, type);
    }

    <T> List<T> list(String path, Class<T[]> type) {
        return List.of(get(path, type));
    }

    List<JobRow> rows(String path) {
        return list(path, JobRow[].class);
    }

    String problem(String path, int status) {
        return read(path, status, Problem.class).message();
    }

    private <T> T read(String path, int status, Class<T> type) {
        HttpResponse<String> response = send(path);
        assertThat(response.statusCode()).as("%s: %s", path, response.body()).isEqualTo(status);
        try {
            return JSON.readValue(response.body(), type);
        } catch (IOException malformed) {
            throw new UncheckedIOException(malformed);
        }
    }
}
