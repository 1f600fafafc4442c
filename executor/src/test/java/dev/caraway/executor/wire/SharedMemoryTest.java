package dev.caraway.executor.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "Transfers there go through the socket")
class SharedMemoryTest {
  @TempDir Path folder;

  @Test
  void aFileThatCannotBeHadIsNoFailure() {
    assertThat(SharedFile.create(folder.resolve("missing"), 8)).isNull();
    assertThat(SharedFile.adopt(folder.resolve("hidden").toString())).isNull();
  }

  @Test
  void eitherEndRemovesTheFileAndTheHostFreesItsMemory() throws IOException {
    SharedFile.create(folder, 8).close();
    assertThat(folder).isEmptyDirectory();

    SharedFile host = SharedFile.create(folder, 8);
    host.memory().putLong(0, 42);
    try (FileChannel file = FileChannel.open(Path.of(host.name()))) {
      assertThat(SharedFile.adopt(host.name()).getLong(0)).isEqualTo(42);
      assertThat(folder).isEmptyDirectory();
      host.close();
      assertThat(file.size()).isZero();
    }
  }

  @Test
  void aLengthPastASlotIsRefused() throws IOException {
    Path file = Files.createFile(folder.resolve("connection"));
    try (FileChannel recording =
        FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
      SharedSlots slots =
          new SharedSlots(new Connection(recording), ByteBuffer.allocate(SharedSlots.BYTES));
      slots.send(slots.claim().capacity() + 1);
      recording.position(0);
      assertThatIOException().isThrownBy(slots::receive).withMessageContaining("a slot of");
    }
  }
}
