package dev.caraway.server.support;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.caraway.cluster.nats.StorageFullException;
import dev.caraway.executor.ErrorCode;
import dev.caraway.executor.ExecutorException;
import java.io.IOException;
import java.util.List;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A failure as clients see it: the body of an RFC 9457 reply. */
public final class Problem extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final int BRIEF_LENGTH = 1000;
  private static final Logger LOG = LoggerFactory.getLogger(Problem.class);

  private final ObjectNode body;

  private Problem(ObjectNode body) {
    super(body.path("detail").asText(), null, false, false);
    this.body = body;
  }

  public static Problem of(int status, String code, String detail) {
    return new Problem(
        Json.object()
            .put("title", HttpStatus.getMessage(status))
            .put("status", status)
            .put("code", code)
            .put("detail", detail));
  }

  public static Problem of(ErrorCode code, String detail) {
    return of(code.httpStatus(), code.code(), detail);
  }

  /** Describes any failure. One that is Caraway's own fault is logged under {@code subject}. */
  public static Problem of(Throwable failure, String subject) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof Problem known) {
        return known;
      }
      if (cause instanceof StorageFullException
          || (cause instanceof IOException && isFullDisk(cause.getMessage()))) {
        return storageFull();
      }
    }
    ExecutorException error = ExecutorException.of(failure);
    if (error.code() == ErrorCode.INTERNAL_ERROR) {
      LOG.error("{} failed", subject, failure);
    }
    Problem problem = of(error.code(), error.detail());
    error.step().ifPresent(step -> problem.body.put("step", step));
    if (error.sessionLost()) {
      problem.body.put("sessionLost", true);
    }
    if (!error.diagnostics().isEmpty() || error.code() == ErrorCode.COMPILE_ERROR) {
      problem.body.set("diagnostics", Json.diagnostics(error.diagnostics()));
    }
    if (!error.stdout().isEmpty()) {
      problem.body.put("stdout", error.stdout());
    }
    return problem;
  }

  /** The JDK reports {@code ENOSPC} and {@code EDQUOT} only by their messages. */
  private static boolean isFullDisk(@Nullable String message) {
    return message != null
        && (message.contains("No space left") || message.contains("quota exceeded"));
  }

  public static Problem fromJson(ObjectNode body) {
    return new Problem(body.deepCopy());
  }

  public static Problem invalid(String detail) {
    return of(ErrorCode.INVALID_REQUEST, detail);
  }

  public static Problem notFound(String detail) {
    return of(ErrorCode.NOT_FOUND, detail);
  }

  public static Problem busy(String detail) {
    return of(ErrorCode.BUSY, detail);
  }

  public static Problem tooLarge(String subject, long limitBytes, String remedy) {
    String detail = "%s is past the limit of %s. %s";
    return of(ErrorCode.TOO_LARGE, detail.formatted(subject, Sizes.describe(limitBytes), remedy));
  }

  public static Problem storageFull() {
    return of(
        507,
        "storage_full",
        "The server's disk is full. Nothing that was stored is lost; try again once there is room.");
  }

  public int status() {
    return body.path("status").asInt();
  }

  public String code() {
    return body.path("code").asText();
  }

  public boolean is(ErrorCode code) {
    return code().equals(code.code());
  }

  /** The same, cut to a size that a list of jobs can hold. */
  public Problem brief() {
    ObjectNode json = toJson().remove(List.of("stdout", "diagnostics"));
    String detail = json.path("detail").asText();
    if (detail.length() > BRIEF_LENGTH) {
      json.put("detail", detail.substring(0, BRIEF_LENGTH) + "...");
    }
    return new Problem(json);
  }

  public Problem withJob(String id) {
    return new Problem(toJson().put("job", id));
  }

  public ObjectNode toJson() {
    return body.deepCopy();
  }
}
