package dev.caraway.executor.wire;

import dev.caraway.stream.ByteSink;
import dev.caraway.stream.ByteSource;
import dev.caraway.stream.FrameInput;
import dev.caraway.stream.SocketLink;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The server's end of the link to a stream's client: a socket, and then rings if the client can map
 * them. Only a process of the server's own user can, and that could already end the server.
 */
public final class ClientLink implements ByteSource, ByteSink, Closeable {
  private static final long PROBE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private final SocketLink socket;
  private ByteSource source;
  private ByteSink sink;
  private @Nullable SharedFile shared;
  private long lastProbe = System.nanoTime();
  private volatile boolean disconnected;
  private volatile boolean clientHasLeft;

  public ClientLink(SocketLink socket) {
    this.socket = socket;
    source = socket;
    sink = socket.sink();
  }

  /**
   * Names a file on a line, and waits for a byte. It moves to the file if the client has removed
   * that name meanwhile, which no other user could.
   */
  public void offerMemory(FrameInput answers) throws IOException {
    SharedFile file = SharedFile.create(SharedFile.FOLDER, Ring.LINK_BYTES);
    try {
      String name = file == null ? "" : String.valueOf(Path.of(file.name()).getFileName());
      write(StandardCharsets.US_ASCII.encode(name + "\n"));
      flush();
      answers.skipBulk(1);
      shared = file != null && Files.notExists(Path.of(file.name())) ? file : null;
    } finally {
      if (file != null && shared == null) {
        file.close();
      }
    }
    if (shared != null) {
      source = new Ring.Reader(Ring.toHost(shared.memory()), socket);
      sink = new Ring.Writer(Ring.fromHost(shared.memory()), socket, this::probe);
    }
  }

  @Override
  public ByteBuffer next() throws IOException {
    requireConnected();
    try {
      return source.next();
    } catch (IOException ended) {
      noteEnd();
      throw ended;
    }
  }

  @Override
  public @Nullable ByteBuffer poll() throws IOException {
    requireConnected();
    return source.poll();
  }

  @Override
  public synchronized void write(ByteBuffer bytes) throws IOException {
    requireConnected();
    sink.write(bytes);
  }

  @Override
  public synchronized void flush() throws IOException {
    requireConnected();
    sink.flush();
    if (shared != null && !probe()) {
      throw new EOFException("the connection was closed");
    }
  }

  /**
   * Writing to a ring never fails, so a byte on the socket now and then shows the client's death.
   */
  private boolean probe() {
    try {
      if (System.nanoTime() - lastProbe > PROBE_NANOS) {
        socket.sink().write(ByteBuffer.allocate(1));
        socket.sink().flush();
        lastProbe = System.nanoTime();
      }
      return !disconnected;
    } catch (IOException ended) {
      noteEnd();
      return false;
    }
  }

  private void noteEnd() {
    if (!disconnected) {
      clientHasLeft = true;
    }
  }

  private void requireConnected() throws EOFException {
    if (disconnected) {
      throw new EOFException("the connection was closed");
    }
  }

  /** Any thread may call it. Those that wait get an exception. */
  public void disconnect() throws IOException {
    disconnected = true;
    socket.close();
  }

  /** For the thread that reads, once it has finished. */
  @Override
  public void close() throws IOException {
    disconnect();
    synchronized (this) {
      if (shared != null) {
        // A client that is still there has last words to read. One that is leaving may yet look at
        // the counts.
        shared.closeKeeping(clientHasLeft ? Ring.LINK_WORDS_BYTES : Ring.LINK_BYTES);
        shared = null;
      }
    }
  }
}
