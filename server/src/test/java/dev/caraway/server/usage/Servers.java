package dev.caraway.server.usage;

import dev.caraway.client.CarawayClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import dev.caraway.executor.PoolSettings;
import dev.caraway.server.CarawayServer;
import dev.caraway.server.ServerSettings;
import dev.caraway.translator.cuda.CudaSettings;

/** Real servers for the tests that use Caraway as its users do. Each starts at its first use. */
final class Servers {
  static final String KEY = "a-key-that-only-tests-use";
  static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
  static final Path CACHE = Path.of("target", "usage-cache").toAbsolutePath();

  private static URI open;
  private static URI keyed;

  private Servers() {}

  static synchronized URI open() {
    return open == null ? (open = start(false)) : open;
  }

  static synchronized URI keyed() {
    return keyed == null ? (keyed = start(true)) : keyed;
  }

  static CarawayClient keyedClient() {
    return CarawayClient.builder(keyed()).key(KEY).build();
  }

  private static URI start(boolean withKeys) {
    try {
      Path folder = Files.createTempDirectory(CACHE.getParent(), "usage-server-");
      Path keys = withKeys ? Files.writeString(folder.resolve("keys"), "tests " + KEY) : null;
      CarawayServer server =
          CarawayServer.start(
              ServerSettings.local(
                  folder.resolve("data"),
                  keys,
                  PoolSettings.builder(CACHE).build(),
                  CudaSettings.of(CACHE.resolve("cuda"), List.of())));
      Runtime.getRuntime().addShutdownHook(new Thread(server::close));
      return server.uri();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
