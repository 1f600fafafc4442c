package dev.caraway.executor.wire;

import dev.caraway.stream.BufferedSink;
import dev.caraway.stream.ByteSource;
import dev.caraway.stream.SocketLink;
import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.function.BooleanSupplier;

/**
 * Either end of the link between a host and its worker: a socket, and then rings if both can map
 * them.
 */
public record WorkerLink(SocketLink socket, ByteSource source, BufferedSink sink) {
  public static final int SHARED_BYTES = Ring.LINK_BYTES;

  public static WorkerLink over(SocketChannel channel) throws IOException {
    SocketLink socket =
        SocketLink.over(channel.setOption(StandardSocketOptions.SO_SNDBUF, 1 << 20));
    return new WorkerLink(socket, socket, socket.sink());
  }

  /** The host's end, through {@link #SHARED_BYTES} of zeros. */
  public WorkerLink asHostOf(ByteBuffer memory, BooleanSupplier workerLives) {
    return through(Ring.toHost(memory), Ring.fromHost(memory), workerLives);
  }

  /** The worker's end. It need not look out for the host's death, which ends it anyway. */
  public WorkerLink asWorkerOf(ByteBuffer memory) {
    return through(Ring.fromHost(memory), Ring.toHost(memory), () -> true);
  }

  private WorkerLink through(Ring incoming, Ring outgoing, BooleanSupplier otherLives) {
    return new WorkerLink(
        socket, new Ring.Reader(incoming, socket), new Ring.Writer(outgoing, socket, otherLives));
  }
}
