package dev.caraway.executor.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class PollingChannelTest {
  private SocketChannel near;
  private SocketChannel far;
  private PollingChannel channel;

  /** Leaves the channel polling. */
  @BeforeEach
  void connect() throws IOException {
    try (ServerSocketChannel listener = ServerSocketChannel.open()) {
      listener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      near = SocketChannel.open(listener.getLocalAddress());
      far = listener.accept();
    }
    channel = new PollingChannel(near, Duration.ofMillis(500));
    briefWaitsUntilItPolls();
  }

  private int briefWaitsUntilItPolls() throws IOException {
    int waits = 0;
    for (; near.isBlocking(); waits++) {
      far.write(ByteBuffer.allocate(1));
      assertThat(readByte()).isEqualTo(1);
    }
    return waits;
  }

  @AfterEach
  void close() throws IOException {
    near.close();
    far.close();
  }

  private int readByte() throws IOException {
    return channel.read(ByteBuffer.allocate(1));
  }

  private <T> Future<T> startAndAwaitSleep(Callable<T> work) throws InterruptedException {
    FutureTask<T> task = new FutureTask<>(work);
    new Thread(task).start();
    while (!near.isBlocking()) {
      Thread.sleep(5);
    }
    return task;
  }

  @Test
  void sleepsThroughALongWaitAndDoesNotPollAfterIt() throws Exception {
    Future<Integer> read = startAndAwaitSleep(this::readByte);
    far.write(ByteBuffer.allocate(2));
    assertThat(read.get()).isEqualTo(1);
    assertThat(readByte()).isEqualTo(1);
    assertThat(near.isBlocking()).isTrue();
  }

  @Test
  void eachPollInVainPutsTheNextOffForLonger() throws Exception {
    int[] waits = new int[2];
    for (int i = 0; i < waits.length; i++) {
      Future<Integer> read = startAndAwaitSleep(this::readByte);
      far.write(ByteBuffer.allocate(1));
      assertThat(read.get()).isEqualTo(1);
      waits[i] = briefWaitsUntilItPolls();
    }
    assertThat(waits[1]).isGreaterThan(waits[0]);
  }

  @Test
  void sleepsWhileTheSocketIsFull() throws Exception {
    ByteBuffer sent = ByteBuffer.allocateDirect(32 << 20);
    Future<Integer> written =
        startAndAwaitSleep(
            () -> {
              while (sent.hasRemaining()) {
                assertThat(channel.write(sent)).isPositive();
              }
              channel.close();
              return sent.position();
            });
    assertThat(far.socket().getInputStream().readAllBytes().length).isEqualTo(written.get());
  }

  @Test
  void seesTheOtherEndGo() throws IOException {
    far.close();
    assertThat(readByte()).isEqualTo(-1);
  }

  @Test
  void closingEndsAWait() throws Exception {
    Future<Integer> read = startAndAwaitSleep(this::readByte);
    channel.close();
    assertThatThrownBy(read::get).hasCauseInstanceOf(ClosedChannelException.class);
  }
}
