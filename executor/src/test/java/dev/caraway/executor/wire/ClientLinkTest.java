package dev.caraway.executor.wire;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.caraway.stream.FrameInput;
import dev.caraway.stream.SocketLink;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class ClientLinkTest {
  private ClientLink server;
  private WorkerLink client;
  private Path name;
  private FileChannel file;

  private void connect(boolean accepts) throws Exception {
    Loopback ends = Loopback.open();
    client = WorkerLink.over(ends.connected());
    server = new ClientLink(SocketLink.over(ends.accepted()));
    FutureTask<Boolean> offer =
        new FutureTask<>(
            () -> {
              server.offerMemory(new FrameInput(server));
              return true;
            });
    new Thread(offer).start();
    name = SharedFile.FOLDER.resolve(US_ASCII.decode(client.source().next()).toString().strip());
    file = FileChannel.open(name, READ, WRITE);
    assertThat(file.size()).isEqualTo(Ring.LINK_BYTES);
    ByteBuffer memory = file.map(FileChannel.MapMode.READ_WRITE, 0, file.size());
    if (accepts) {
      Files.delete(name);
    }
    client.sink().write(US_ASCII.encode("\n"));
    client.sink().flush();
    offer.get();
    client = accepts ? client.asWorkerOf(memory) : client;
  }

  @AfterEach
  void close() throws IOException {
    client.socket().close();
    file.close();
    server.close();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void lastWordsArriveWhateverTheAnswer(boolean accepts) throws Exception {
    connect(accepts);
    assertThat(name).doesNotExist();
    client.sink().write(US_ASCII.encode("hello"));
    client.sink().flush();
    server.write(server.next());
    server.flush();
    server.close();
    assertThat(US_ASCII.decode(client.source().next()).toString()).isEqualTo("hello");
  }

  @Test
  void aWriterNoticesThatItsClientHasDiedAndFreesTheMemory() throws Exception {
    connect(true);
    client.socket().close();
    assertThatThrownBy(() -> server.write(ByteBuffer.allocate(2 * Ring.CAPACITY)))
        .isInstanceOf(IOException.class);
    server.close();
    assertThat(file.size()).isEqualTo(Ring.LINK_WORDS_BYTES);
  }
}
