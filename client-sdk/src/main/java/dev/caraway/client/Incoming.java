package dev.caraway.client;

import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A reply whose body is still to be read, by the calling thread.
 *
 * @param headers gives a header's value, or null
 */
record Incoming(int status, Function<String, @Nullable String> headers, InputStream body)
    implements AutoCloseable {

  static Incoming send(HttpClient http, HttpRequest request)
      throws IOException, InterruptedException {
    HttpResponse<InputStream> response = http.send(request, Incoming::receiver);
    return new Incoming(
        response.statusCode(),
        name -> response.headers().firstValue(name).orElse(null),
        response.body());
  }

  /** A small body arrives with its headers, so that the caller is woken once. */
  private static HttpResponse.BodySubscriber<InputStream> receiver(HttpResponse.ResponseInfo info) {
    if (info.headers().firstValueAsLong("Content-Length").orElse(0) > Storage.CHUNK_BYTES) {
      return HttpResponse.BodySubscribers.ofInputStream();
    }
    return HttpResponse.BodySubscribers.mapping(
        HttpResponse.BodySubscribers.ofByteArray(), ByteArrayInputStream::new);
  }

  /**
   * Sends a GET through the JDK's older client. It reads straight from the socket, where the newer
   * one passes a fresh 16 KiB buffer through several stages, at over twice the processor time.
   */
  static Incoming fetch(HttpRequest request, Duration connectTimeout) throws IOException {
    HttpURLConnection connection = (HttpURLConnection) request.uri().toURL().openConnection();
    connection.setInstanceFollowRedirects(false);
    connection.setUseCaches(false);
    connection.setConnectTimeout((int) connectTimeout.toMillis());
    long timeout = request.timeout().map(time -> Math.max(1, time.toMillis())).orElse(0L);
    connection.setReadTimeout((int) Math.min(timeout, Integer.MAX_VALUE));
    connection.setRequestProperty("Accept", "*/*");
    request
        .headers()
        .map()
        .forEach((name, values) -> connection.setRequestProperty(name, values.get(0)));
    try {
      connection.connect();
    } catch (SocketTimeoutException silent) {
      // As the newer client says it, so that it counts as no connection rather than no reply.
      throw new HttpConnectTimeoutException(silent.getMessage());
    }
    int status = connection.getResponseCode();
    InputStream body = status < 400 ? connection.getInputStream() : connection.getErrorStream();
    return new Incoming(
        status,
        connection::getHeaderField,
        requireNonNullElse(body, InputStream.nullInputStream()));
  }

  Optional<String> header(String name) {
    return Optional.ofNullable(headers.apply(name));
  }

  /** The body's size, or -1 if the server does not state it. */
  long size() {
    return header("Content-Length").map(Long::parseLong).orElse(-1L);
  }

  Reply readWhole(TransferListener listener) throws IOException, InterruptedException {
    long size = size();
    if (size > Transport.MAX_ARRAY_LENGTH) {
      throw CarawayException.badReply("it is past 2 GiB. Read large outputs from a session", null);
    }
    byte[] bytes;
    if (size < 0) {
      bytes = body.readAllBytes();
    } else {
      bytes = new byte[(int) size];
      readInto(Data.of(bytes).storage(), listener);
    }
    return new Reply(header("Content-Type").orElse(""), bytes);
  }

  void readInto(Storage storage, TransferListener listener)
      throws IOException, InterruptedException {
    long size = storage.size();
    byte[] chunk = new byte[(int) Math.min(size, Storage.CHUNK_BYTES)];
    for (long done = 0; done < size; ) {
      int length = (int) Math.min(chunk.length, size - done);
      if (body.readNBytes(chunk, 0, length) < length) {
        throw new EOFException("the reply ended early");
      }
      storage.write(done, ByteBuffer.wrap(chunk, 0, length));
      done += length;
      listener.progress(TransferListener.Direction.DOWNLOAD, done, size);
      if (done < size && Thread.interrupted()) {
        throw new InterruptedException();
      }
    }
    // Closing before the end has been seen would discard the connection.
    if (body.read() >= 0) {
      throw new IOException("the reply is longer than it said");
    }
  }

  @Override
  public void close() throws IOException {
    body.close();
  }
}
