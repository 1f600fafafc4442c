package dev.caraway.server;

import dev.caraway.cluster.nats.NatsSettings;
import dev.caraway.executor.PoolSettings;
import dev.caraway.server.support.Limits;
import dev.caraway.translator.cuda.CudaSettings;
import java.nio.file.Path;
import java.time.Duration;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * How a server starts.
 *
 * @param port 0 for any free port
 * @param dataDirectory holds modules and jobs, and serves one server at a time
 * @param keysFile null for a server without keys, which listens on loopback only
 * @param drainTime how long admitted work may take to end when the server stops
 * @param cluster null for a server on its own
 */
public record ServerSettings(
    String host,
    int port,
    Path dataDirectory,
    @Nullable Path keysFile,
    @Nullable SSLContext tls,
    Limits limits,
    Duration drainTime,
    CudaSettings cuda,
    PoolSettings pool,
    @Nullable NatsSettings cluster) {

  /** A server for this process's own use: a free loopback port and the default limits. */
  public static ServerSettings local(
      Path dataDirectory, @Nullable Path keysFile, PoolSettings pool, CudaSettings cuda) {
    return new ServerSettings(
        "127.0.0.1",
        0,
        dataDirectory,
        keysFile,
        null,
        Limits.DEFAULT,
        Duration.ZERO,
        cuda,
        pool,
        null);
  }
}
