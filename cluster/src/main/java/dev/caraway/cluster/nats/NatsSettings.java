package dev.caraway.cluster.nats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.nats.client.AuthHandler;
import io.nats.client.Nats;
import io.nats.client.Options;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * How to reach NATS.
 *
 * @param urls its servers, separated by commas; one may hold {@code USER:PASSWORD@} or {@code
 *     TOKEN@}
 * @param credentials a credentials file with a JWT, or a file with an NKey's seed
 * @param tls null unless TLS is required
 * @param replicas how many NATS servers keep a copy of what is stored
 */
public record NatsSettings(
    String urls, @Nullable Path credentials, @Nullable SSLContext tls, int replicas) {
  private static final Pattern URL =
      Pattern.compile("(?:(nats|tls)://)?(?:([^/]*)@)?([\\w.-]+|\\[[0-9a-fA-F:.]+])(:\\d{1,5})?/?");

  public NatsSettings {
    parse(urls);
    if (replicas < 1 || replicas > 5) {
      throw new IllegalArgumentException("NATS keeps 1 to 5 replicas.");
    }
  }

  private static List<Matcher> parse(String urls) {
    List<Matcher> parsed =
        Stream.of(urls.split(",", -1)).map(url -> URL.matcher(url.strip())).toList();
    if (!parsed.stream().allMatch(Matcher::matches)) {
      // The text is left out, because it may hold a password.
      throw new IllegalArgumentException(
          "The cluster's address must look like nats://HOST:PORT or tls://HOST:PORT.");
    }
    return parsed;
  }

  /** The servers without their secrets, which the client would repeat in its messages. */
  List<String> servers() {
    return parse(urls).stream()
        .map(
            url ->
                requireNonNullElse(url.group(1), "nats")
                    + "://"
                    + url.group(3)
                    + requireNonNullElse(url.group(4), ":4222"))
        .toList();
  }

  void authenticate(Options.Builder options) throws IOException {
    for (Matcher url : parse(urls)) {
      String[] secret = requireNonNullElse(url.group(2), "").split(":", 2);
      if (secret.length == 2) {
        options.userInfo(decode(secret[0]), decode(secret[1]));
      } else if (!secret[0].isEmpty()) {
        options.token(decode(secret[0]));
      }
    }
    if (credentials != null) {
      options.authHandler(signer(credentials));
    }
  }

  private static char[] decode(String text) {
    try {
      return URLDecoder.decode(text.replace("+", "%2B"), UTF_8).toCharArray();
    } catch (IllegalArgumentException quotesTheSecret) {
      throw new IllegalArgumentException("In the cluster's address, write a percent sign as %25.");
    }
  }

  private static AuthHandler signer(Path file) throws IOException {
    String text = new String(Files.readAllBytes(file), UTF_8);
    if (text.contains("BEGIN NATS USER JWT")) {
      return Nats.credentials(file.toString());
    }
    Matcher seed = Pattern.compile("\\bSU[A-Z2-7]{56}\\b").matcher(text);
    if (!seed.find()) {
      throw new IOException(file + " holds neither NATS credentials nor a user's NKey seed.");
    }
    return Nats.staticCredentials(null, seed.group().toCharArray());
  }

  @Override
  public String toString() {
    return String.join(",", servers());
  }
}
