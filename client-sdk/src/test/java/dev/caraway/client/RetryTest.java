package dev.caraway.client;

import static dev.caraway.client.FakeServer.SUCCEEDED;
import static dev.caraway.client.FakeServer.busy;
import static dev.caraway.client.FakeServer.bytes;
import static dev.caraway.client.FakeServer.hangUp;
import static dev.caraway.client.FakeServer.json;
import static dev.caraway.client.FakeServer.problem;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RetryTest {
  private final FakeServer server = new FakeServer();
  private final CarawayClient client = server.client().retries(2).build();

  @AfterEach
  void stop() {
    server.close();
  }

  private static CarawayException failureOf(Runnable call) {
    return catchThrowableOfType(CarawayException.class, call::run);
  }

  @Test
  void sendsABusyJobAgainUntilTheRetriesRunOut() {
    server.answer(busy("0"), json(SUCCEEDED));
    assertThat(client.run(Job.of()).id()).isEqualTo("j");

    server.answer(busy("0"));
    assertThat(failureOf(() -> client.run(Job.of())).code()).isEqualTo(ErrorCode.BUSY);
    assertThat(server.requests).hasSize(3);
  }

  @Test
  void waitsAtLeastAsLongAsTheServerAsks() {
    ObjectNode problem = Json.MAPPER.createObjectNode().put("code", "busy").put("status", 429);
    CarawayException busy = new CarawayException(problem, Duration.ofSeconds(7), null);
    assertThat(new RetryPolicy(1).waitAfter(0, Request.get("/"), busy).orElseThrow())
        .isBetween(Duration.ofSeconds(7), Duration.ofSeconds(8));
  }

  @Test
  void leavesALongWaitToTheCaller() {
    String inAnHour =
        DateTimeFormatter.RFC_1123_DATE_TIME.format(
            Instant.now().plusSeconds(3600).atOffset(ZoneOffset.UTC));
    for (String header : List.of("3600", inAnHour)) {
      server.answer(busy(header));
      assertThat(failureOf(client::devices).retryAfter().orElseThrow())
          .isBetween(Duration.ofMinutes(55), Duration.ofMinutes(60));
      assertThat(server.requests).hasSize(1);
    }
  }

  @Test
  void neverRepeatsASessionJobThatMayHaveRun() {
    server.answer(json("{'id': 's'}"));
    Session session = client.openSession();
    for (FakeServer.Answer doubt : List.of(hangUp(), bytes(504, "text/html", new byte[1]))) {
      server.answer(doubt, json(SUCCEEDED));
      assertThat(failureOf(session::run).code()).isIn(ErrorCode.NO_REPLY, ErrorCode.OTHER);
      assertThat(server.lines()).containsExactly("POST /v1/sessions/s/jobs");
    }
  }

  @Test
  void repeatsASubmissionUnderOneKey() {
    server.answer(hangUp(), json("{'id': 'j', 'state': 'queued'}"));
    assertThat(client.submit(Job.of()).id()).isEqualTo("j");
    String key = server.requests.get(0).headers.getFirst("Idempotency-Key");
    assertThat(server.requests.get(1).headers.getFirst("Idempotency-Key"))
        .isNotNull()
        .isEqualTo(key);
  }

  @Test
  void repeatsAnUploadWhole() {
    server.answer(hangUp(), json("{'id': 'm'}"));
    assertThat(client.compile(Source.of("k.cu", "text")).id()).isEqualTo("m");
    assertThat(server.requests.get(1).body).isEqualTo(server.requests.get(0).body);
  }

  @Test
  void reportsAFailureOnceWithAllThatTheServerSaid() {
    server.answer(
        problem(
            502,
            """
            {'code': 'device_failure', 'detail': 'Gone.', 'step': 2, 'sessionLost': true, 'stdout': 'so far',
             'diagnostics': [{'file': 'k.cu', 'line': 3, 'column': 4, 'message': 'here'}]}"""));
    CarawayException failure =
        failureOf(() -> client.run(Job.builder().idempotencyKey("k").build()));
    assertThat(server.requests).hasSize(1);
    assertThat(failure).hasMessage("Gone.");
    assertThat(failure.code()).isEqualTo(ErrorCode.DEVICE_FAILURE);
    assertThat(failure.status()).hasValue(502);
    assertThat(failure.step()).hasValue(2);
    assertThat(failure.sessionLost()).isTrue();
    assertThat(failure.stdout()).isEqualTo("so far");
    assertThat(failure.diagnostics()).containsExactly(new Diagnostic("k.cu", 3, 4, "here"));
  }

  @Test
  void toleratesNewCodesAndForeignReplies() {
    server.answer(problem(422, "{'code': 'from_the_future', 'detail': 'New.'}"));
    assertThat(failureOf(client::devices).code()).isEqualTo(ErrorCode.OTHER);
    server.answer(bytes(200, "text/html", FakeServer.text("<html>")));
    assertThat(failureOf(client::devices)).hasMessageContaining("not JSON");
  }

  @Test
  void saysWhenNoServerListens() {
    server.close();
    assertThat(client.isReady()).isFalse();
    assertThat(failureOf(client::devices).code()).isEqualTo(ErrorCode.UNREACHABLE);
  }

  @Test
  void keepsTheInterruptOfItsCaller() {
    server.answer(busy("30"));
    Thread.currentThread().interrupt();
    CarawayException failure = failureOf(client::devices);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(failure.code()).isEqualTo(ErrorCode.INTERRUPTED);
  }
}
