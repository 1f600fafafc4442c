import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;

/** A loopback connection whose far end keeps what it is sent, and sends it back when asked. */
final class BareSocket implements AutoCloseable {
  private static final byte UPLOAD = 0;
  private static final byte DOWNLOAD = 1;

  private final SocketChannel near;

  BareSocket(int bytes) throws IOException {
    try (ServerSocketChannel listener = ServerSocketChannel.open()) {
      listener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      near = SocketChannel.open(listener.getLocalAddress());
      near.socket().setTcpNoDelay(true);
      SocketChannel far = listener.accept();
      new Thread(() -> serve(far, ByteBuffer.allocateDirect(bytes))).start();
    }
  }

  private static void serve(SocketChannel far, ByteBuffer kept) {
    ByteBuffer command = ByteBuffer.allocate(1);
    try (far) {
      far.socket().setTcpNoDelay(true);
      while (far.read(command.clear()) > 0) {
        if (command.get(0) == UPLOAD) {
          receive(far, kept);
          send(far, command);
        } else {
          send(far, kept);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void upload(ByteBuffer bytes) throws IOException {
    send(near, ByteBuffer.wrap(new byte[] {UPLOAD}));
    send(near, bytes);
    receive(near, ByteBuffer.allocate(1));
  }

  void download(ByteBuffer bytes) throws IOException {
    send(near, ByteBuffer.wrap(new byte[] {DOWNLOAD}));
    receive(near, bytes);
  }

  private static void send(SocketChannel channel, ByteBuffer bytes) throws IOException {
    for (ByteBuffer left = bytes.duplicate().clear(); left.hasRemaining(); ) {
      channel.write(left);
    }
  }

  private static void receive(SocketChannel channel, ByteBuffer bytes) throws IOException {
    for (ByteBuffer left = bytes.duplicate().clear(); left.hasRemaining(); ) {
      if (channel.read(left) < 0) {
        throw new EOFException();
      }
    }
  }

  @Override
  public void close() throws IOException {
    near.close();
  }
}
