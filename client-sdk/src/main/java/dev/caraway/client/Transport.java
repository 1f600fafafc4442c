package dev.caraway.client;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sends requests, repeats those that may be repeated, and turns failures into exceptions. */
final class Transport {
  static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 8;

  private static final int BACKGROUND_THREADS = 32;
  private static final byte[] NOTHING = {};

  private final HttpClient http;
  private final String base;
  private final @Nullable String authorization;
  private final @Nullable Duration timeout;
  private final RetryPolicy retryPolicy;
  private final TransferListener listener;
  private final ThreadPoolExecutor background;
  private volatile boolean closed;

  Transport(
      HttpClient http,
      URI server,
      @Nullable String key,
      @Nullable Duration timeout,
      RetryPolicy retryPolicy,
      TransferListener listener) {
    this.http = http;
    base = server.toString().replaceFirst("/+$", "");
    authorization = key == null ? null : "Bearer " + key;
    this.timeout = timeout;
    this.retryPolicy = retryPolicy;
    this.listener = listener;
    background =
        new ThreadPoolExecutor(
            BACKGROUND_THREADS,
            BACKGROUND_THREADS,
            10,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            task -> {
              Thread thread = new Thread(task, "caraway-client");
              thread.setDaemon(true);
              return thread;
            });
    background.allowCoreThreadTimeOut(true);
  }

  /** Handles replies on the selector's thread, which spares each call two changes of thread. */
  static HttpClient defaultHttpClient() {
    return HttpClient.newBuilder()
        .version(HttpClient.Version.HTTP_1_1)
        .connectTimeout(Duration.ofSeconds(10))
        .executor(Runnable::run)
        .build();
  }

  Reply send(Request request) {
    return new Reply(sendWithRetries(request, null));
  }

  /** Streams a successful reply into the data that {@code destination} gives for its size. */
  void download(Request request, LongFunction<Data> destination) {
    sendWithRetries(request, destination);
  }

  /** Deletes what may already be gone. */
  void delete(String path) {
    try {
      send(Request.delete(path));
    } catch (CarawayException e) {
      if (e.code() != ErrorCode.NOT_FOUND && e.code() != ErrorCode.SESSION_LOST) {
        throw e;
      }
    }
  }

  void inBackground(Runnable task, Consumer<Throwable> onFailure) {
    background.execute(
        () -> {
          try {
            task.run();
          } catch (RuntimeException | Error e) {
            onFailure.accept(e);
          }
        });
  }

  /** The background threads fail what waits at its next request, and then expire. */
  void close() {
    closed = true;
  }

  private HttpResponse<byte[]> sendWithRetries(
      Request request, @Nullable LongFunction<Data> destination) {
    try {
      for (int attempt = 0; ; attempt++) {
        try {
          return sendOnce(request, destination);
        } catch (CarawayException e) {
          Thread.sleep(retryPolicy.waitAfter(attempt, request, e).orElseThrow(() -> e).toMillis());
        }
      }
    } catch (InterruptedException e) {
      throw CarawayException.interrupted(e);
    }
  }

  private HttpResponse<byte[]> sendOnce(Request request, @Nullable LongFunction<Data> destination)
      throws InterruptedException {
    if (closed) {
      throw new IllegalStateException("The client is closed");
    }
    AtomicReference<RuntimeException> localFailure = new AtomicReference<>();
    HttpResponse<byte[]> response;
    try {
      response =
          http.send(
              build(request, localFailure::set),
              info -> receiver(info, destination, localFailure::set));
    } catch (IOException | RuntimeException e) {
      RuntimeException local = localFailure.get();
      throw local != null ? local : e instanceof IOException io ? lost(io) : (RuntimeException) e;
    }
    if (response.statusCode() / 100 != 2) {
      throw refusal(response);
    }
    return response;
  }

  private HttpRequest build(Request request, Consumer<RuntimeException> onLocalFailure) {
    HttpRequest.Builder builder = HttpRequest.newBuilder(URI.create(base + request.target));
    request.headers.forEach(builder::header);
    if (authorization != null) {
      builder.header("Authorization", authorization);
    }
    if (timeout != null) {
      builder.timeout(timeout);
    }
    Body body = request.body;
    if (body == null || body.size() == 0) {
      return builder.method(request.method, HttpRequest.BodyPublishers.noBody()).build();
    }
    builder.header("Content-Type", body.contentType());
    return builder.method(request.method, new Upload(body, listener, onLocalFailure)).build();
  }

  private HttpResponse.BodySubscriber<byte[]> receiver(
      HttpResponse.ResponseInfo info,
      @Nullable LongFunction<Data> destination,
      Consumer<RuntimeException> onLocalFailure) {
    long size = info.headers().firstValueAsLong("Content-Length").orElse(-1);
    if (destination != null && info.statusCode() / 100 == 2) {
      Supplier<Storage> opener =
          () -> {
            if (size < 0) {
              throw CarawayException.badReply("it has no Content-Length", null);
            }
            return destination.apply(size).storage();
          };
      return new Download(opener, NOTHING, listener, onLocalFailure);
    }
    if (size <= Storage.CHUNK_BYTES || size > MAX_ARRAY_LENGTH) {
      return HttpResponse.BodySubscribers.ofByteArray();
    }
    byte[] body = new byte[(int) size];
    return new Download(() -> Data.of(body).storage(), body, listener, onLocalFailure);
  }

  private CarawayException lost(IOException cause) {
    if (cause instanceof ConnectException || cause instanceof HttpConnectTimeoutException) {
      return CarawayException.of(
          ErrorCode.UNREACHABLE, "Cannot connect to " + base + ". Is the server running?", cause);
    }
    return CarawayException.of(
        ErrorCode.NO_REPLY, "No reply from " + base + ": " + cause.getMessage(), cause);
  }

  private CarawayException refusal(HttpResponse<byte[]> response) {
    Reply reply = new Reply(response);
    ObjectNode problem =
        reply.contentType().startsWith("application/problem+json")
            ? reply.json()
            : Json.MAPPER
                .createObjectNode()
                .put("code", Json.label(ErrorCode.OTHER))
                .put("detail", base + " answered with status " + response.statusCode() + ".");
    Optional<Duration> retryAfter =
        response.headers().firstValue("Retry-After").flatMap(RetryPolicy::parseRetryAfter);
    return new CarawayException(
        problem.put("status", response.statusCode()), retryAfter.orElse(null), null);
  }
}
