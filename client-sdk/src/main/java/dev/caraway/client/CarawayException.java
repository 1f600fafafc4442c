package dev.caraway.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** A call that the server refused or failed, or that did not reach it. */
public final class CarawayException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The problem document. */
  private final ObjectNode problem;

  /** The header's value, if the reply had one. */
  private final @Nullable Duration retryAfter;

  CarawayException(ObjectNode problem, @Nullable Duration retryAfter, @Nullable Throwable cause) {
    super(problem.path("detail").asText(problem.path("code").asText()), cause);
    this.problem = problem;
    this.retryAfter = retryAfter;
  }

  static CarawayException of(ErrorCode code, String detail, @Nullable Throwable cause) {
    ObjectNode problem = Json.MAPPER.createObjectNode();
    return new CarawayException(
        problem.put("code", Json.label(code)).put("detail", detail), null, cause);
  }

  static CarawayException badReply(String why, @Nullable Throwable cause) {
    return of(ErrorCode.OTHER, "The server's reply cannot be used: " + why + ".", cause);
  }

  static CarawayException interrupted(InterruptedException cause) {
    Thread.currentThread().interrupt();
    return of(ErrorCode.INTERRUPTED, "The thread was interrupted.", cause);
  }

  /** Why the call failed. */
  public ErrorCode code() {
    return Json.constant(ErrorCode.class, problem.path("code")).orElse(ErrorCode.OTHER);
  }

  /** The HTTP status, if the server replied. */
  public OptionalInt status() {
    return integer("status");
  }

  /** The index of the job's step that failed, if one did. */
  public OptionalInt step() {
    return integer("step");
  }

  /** The compiler's messages. */
  public List<Diagnostic> diagnostics() {
    return Json.list(problem.path("diagnostics"), Diagnostic::read);
  }

  /** Whether the session's memory went with the failure. If not, earlier steps' writes remain. */
  public boolean sessionLost() {
    return problem.path("sessionLost").asBoolean() || code() == ErrorCode.SESSION_LOST;
  }

  /** What kernels printed before the failure. */
  public String stdout() {
    return problem.path("stdout").asText();
  }

  /** How long the server asked its client to wait before trying again. */
  public Optional<Duration> retryAfter() {
    return Optional.ofNullable(retryAfter);
  }

  /** The whole problem document (RFC 9457). */
  public String toJson() {
    return problem.toString();
  }

  private OptionalInt integer(String field) {
    JsonNode value = problem.path(field);
    return value.isInt() ? OptionalInt.of(value.intValue()) : OptionalInt.empty();
  }

  // A stack trace should show the code, and a message for people should not.
  @SuppressWarnings("OverrideThrowableToString")
  @Override
  public String toString() {
    return getClass().getName() + ": " + problem.path("code").asText() + ": " + getMessage();
  }
}
