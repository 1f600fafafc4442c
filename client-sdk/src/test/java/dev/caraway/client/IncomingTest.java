package dev.caraway.client;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class IncomingTest {
  private static final Duration PATIENCE = Duration.ofMillis(300);

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "Other systems refuse past the backlog")
  void aDownloadTellsAConnectionThatIsNeverMadeFromAReplyThatNeverComes() throws IOException {
    try (ServerSocket deaf = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Socket lastInBacklog = new Socket()) {
      URI uri = URI.create("http://127.0.0.1:" + deaf.getLocalPort());
      HttpRequest request = HttpRequest.newBuilder(uri).timeout(PATIENCE).build();
      assertThatThrownBy(() -> Incoming.fetch(request, PATIENCE))
          .isInstanceOf(SocketTimeoutException.class);

      lastInBacklog.connect(deaf.getLocalSocketAddress());
      assertThatThrownBy(() -> Incoming.fetch(request, PATIENCE))
          .isInstanceOf(HttpConnectTimeoutException.class);
    }
  }
}
