package dev.caraway.client;

import java.net.SocketTimeoutException;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/** Decides whether a failed request is sent again, and when. */
record RetryPolicy(int retries) {
  /** A server that asks for more patience than this is reported to the caller instead. */
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(1);

  private static final long FIRST_WAIT_MILLIS = 100;

  /** How long to wait after the failure of an attempt, counted from 0; empty to give up. */
  Optional<Duration> waitAfter(int attempt, Request request, CarawayException failure) {
    if (attempt >= retries || request.once || !mayRepeat(request, failure)) {
      return Optional.empty();
    }
    long ceiling = FIRST_WAIT_MILLIS << Math.min(attempt, 6);
    Duration backoff =
        Duration.ofMillis(ThreadLocalRandom.current().nextLong(ceiling / 2, ceiling));
    Duration asked = failure.retryAfter().orElse(Duration.ZERO);
    return asked.compareTo(LONGEST_WAIT) > 0 ? Optional.empty() : Optional.of(asked.plus(backoff));
  }

  private static boolean mayRepeat(Request request, CarawayException failure) {
    int status = failure.status().orElse(0);
    if (status == 429 || failure.code() == ErrorCode.UNREACHABLE) {
      return true;
    }
    boolean fromGateway = failure.code() == ErrorCode.OTHER && status >= 502 && status <= 504;
    boolean broken =
        failure.code() == ErrorCode.NO_REPLY
            && !(failure.getCause() instanceof HttpTimeoutException)
            && !(failure.getCause() instanceof SocketTimeoutException);
    return request.safeToRepeat && (broken || fromGateway || failure.retryAfter().isPresent());
  }

  /** Reads {@code Retry-After}, which is a number of seconds or a date. */
  static Optional<Duration> parseRetryAfter(String header) {
    if (header.matches("\\d{1,15}")) {
      return Optional.of(Duration.ofSeconds(Long.parseLong(header)));
    }
    try {
      ZonedDateTime date = ZonedDateTime.parse(header, DateTimeFormatter.RFC_1123_DATE_TIME);
      Duration left = Duration.between(Instant.now(), date.toInstant());
      return Optional.of(left.isNegative() ? Duration.ZERO : left);
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }
}
