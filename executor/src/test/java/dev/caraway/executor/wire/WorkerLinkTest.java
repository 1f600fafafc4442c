package dev.caraway.executor.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.caraway.stream.FrameInput;
import java.io.EOFException;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class WorkerLinkTest {
  private final ByteBuffer memory =
      ByteBuffer.allocateDirect(WorkerLink.SHARED_BYTES + 8).alignedSlice(8);
  private final AtomicBoolean workerLives = new AtomicBoolean(true);
  private WorkerLink host;
  private WorkerLink worker;

  private void connect(boolean shared) throws IOException {
    Loopback ends = Loopback.open();
    host = WorkerLink.over(ends.connected());
    worker = WorkerLink.over(ends.accepted());
    if (shared) {
      host = host.asHostOf(memory, workerLives::get);
      worker = worker.asWorkerOf(memory);
    }
  }

  @AfterEach
  void close() throws IOException {
    host.socket().close();
    worker.socket().close();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void bytesArriveInOrderAndBeforeTheEnd(boolean shared) throws Exception {
    connect(shared);
    Random random = new Random(1);
    byte[] sent = new byte[5 * Ring.CAPACITY + 3];
    random.nextBytes(sent);
    FutureTask<Boolean> writer =
        new FutureTask<>(
            () -> {
              for (int at = 0, count; at < sent.length; at += count) {
                count = Math.min(sent.length - at, 1 + random.nextInt(1 << random.nextInt(21)));
                worker.sink().write(ByteBuffer.wrap(sent, at, count));
                worker.sink().flush();
              }
              worker.socket().close();
              return true;
            });
    new Thread(writer).start();
    ByteBuffer received = ByteBuffer.allocate(sent.length);
    FrameInput in = new FrameInput(host.source());
    in.readBulk(sent.length, received::put);

    assertThat(writer.get()).isTrue();
    assertThat(Arrays.mismatch(received.array(), sent)).isEqualTo(-1);
    assertThatThrownBy(in::read).isInstanceOf(EOFException.class);
  }

  @Test
  void aWriterGivesUpOnAFullRingWhoseReaderHasDied() throws IOException {
    connect(true);
    workerLives.set(false);

    assertThatThrownBy(() -> host.sink().write(ByteBuffer.allocate(2 * Ring.CAPACITY)))
        .isInstanceOf(EOFException.class);
  }

  @Test
  void countsThatAKernelHasOverwrittenAreRefused() throws IOException {
    connect(true);
    while (memory.hasRemaining()) {
      memory.put((byte) 0x55);
    }

    assertThatThrownBy(host.source()::next).isInstanceOf(ProtocolException.class);
    assertThatThrownBy(() -> host.sink().write(ByteBuffer.allocate(1)))
        .isInstanceOf(ProtocolException.class);
  }
}
