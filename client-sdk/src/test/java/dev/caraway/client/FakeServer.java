package dev.caraway.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** A loopback server that records requests, and answers from a script. The last answer repeats. */
final class FakeServer implements AutoCloseable {
  static final String SUCCEEDED = "{'id': 'j', 'state': 'succeeded'}";

  static final class Received {
    final String line;
    final Headers headers;
    final byte[] body;

    Received(HttpExchange exchange) throws IOException {
      line = exchange.getRequestMethod() + " " + exchange.getRequestURI();
      headers = exchange.getRequestHeaders();
      body = exchange.getRequestBody().readAllBytes();
    }

    Map<String, ByteBuffer> parts() {
      return MultipartReader.read(headers.getFirst("Content-Type"), body);
    }
  }

  interface Answer {
    void send(HttpExchange exchange) throws IOException;
  }

  final List<Received> requests = new CopyOnWriteArrayList<>();
  private final List<Answer> script = new CopyOnWriteArrayList<>();
  private final HttpServer http;

  FakeServer() {
    try {
      http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    http.createContext(
        "/",
        exchange -> {
          requests.add(new Received(exchange));
          (script.size() > 1 ? script.remove(0) : script.get(0)).send(exchange);
          exchange.close();
        });
    http.start();
  }

  /** Replaces the script, and forgets the requests so far. */
  void answer(Answer... answers) {
    requests.clear();
    script.clear();
    script.addAll(List.of(answers));
  }

  CarawayClient.Builder client() {
    return CarawayClient.builder(URI.create("http://127.0.0.1:" + http.getAddress().getPort()));
  }

  List<String> lines() {
    return requests.stream().map(request -> request.line).toList();
  }

  /** JSON here is written with single quotes. */
  static byte[] text(String json) {
    return json.replace('\'', '"').getBytes(UTF_8);
  }

  static Answer json(String body) {
    return bytes(200, "application/json", text(body));
  }

  static Answer problem(int status, String body) {
    return bytes(status, "application/problem+json", text(body));
  }

  static Answer busy(String retryAfter) {
    return exchange -> {
      exchange.getResponseHeaders().add("Retry-After", retryAfter);
      problem(429, "{'code': 'busy', 'detail': 'Full.'}").send(exchange);
    };
  }

  static Answer bytes(int status, String contentType, byte[] body) {
    return exchange -> {
      exchange.getResponseHeaders().add("Content-Type", contentType);
      exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
      exchange.getResponseBody().write(body);
    };
  }

  static Answer hangUp() {
    return exchange -> {
      throw new IOException("hanging up");
    };
  }

  @Override
  public void close() {
    http.stop(0);
  }
}
