package dev.caraway.server.testing;

import dev.caraway.server.CarawayServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One server with keys, for the tests that need no settings of their own. */
public final class SharedServer {
  private static final int TENANTS = 200;
  private static final AtomicInteger NEXT_TENANT = new AtomicInteger();
  private static final CarawayServer SERVER = start();

  /** A tenant that has {@link #KERNELS}. */
  public static final Api API = newTenant();

  public static final Kernels KERNELS = Kernels.uploadTo(API);

  private SharedServer() {}

  private static CarawayServer start() {
    try {
      Path folder = Files.createTempDirectory(Path.of("target"), "server");
      Path keys =
          Files.write(
              folder.resolve("keys"),
              IntStream.range(0, TENANTS).mapToObj(i -> "t" + i + " " + key(i)).toList());
      CarawayServer server = Servers.start(folder, "--keys-file=" + keys);
      Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(server, folder)));
      return server;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void stop(CarawayServer server, Path folder) {
    server.close();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String key(int tenant) {
    return "the-key-of-tenant-" + tenant;
  }

  /** A tenant with no modules, jobs or sessions. */
  public static Api newTenant() {
    return withoutKey().withKey(key(NEXT_TENANT.getAndIncrement()));
  }

  public static Api withoutKey() {
    return new Api(SERVER.uri());
  }
}
