package dev.caraway.executor.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "Transfers there go through the socket")
class SharedSlotsTest {
  @TempDir Path folder;
  private FileChannel recording;
  private Connection connection;

  @BeforeEach
  void connect(@TempDir Path elsewhere) throws IOException {
    Path file = Files.createFile(elsewhere.resolve("connection"));
    recording = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE);
    connection = new Connection(recording);
  }

  @AfterEach
  void close() throws IOException {
    recording.close();
  }

  @Test
  void thereAreNoneWithoutAFolder() {
    assertThat(SharedSlots.create(connection, folder.resolve("missing"))).isNull();
  }

  @Test
  void eitherEndRemovesTheFileAndTheHostFreesItsMemory() throws IOException {
    SharedSlots.create(connection, folder).close();
    assertThat(folder).isEmptyDirectory();

    SharedSlots host = SharedSlots.create(connection, folder);
    try (FileChannel memory = FileChannel.open(Path.of(host.name()))) {
      SharedSlots.open(connection, host.name()).close();
      assertThat(folder).isEmptyDirectory();
      assertThat(memory.size()).isPositive();
      host.close();
      assertThat(memory.size()).isZero();
    }
  }

  @Test
  void aLengthPastASlotIsRefused() throws IOException {
    try (SharedSlots slots = SharedSlots.create(connection, folder)) {
      slots.send(slots.claim().capacity() + 1);
      recording.position(0);
      assertThatIOException().isThrownBy(slots::receive).withMessageContaining("a slot of");
    }
  }
}
