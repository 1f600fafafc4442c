package dev.caraway.server.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caraway.server.support.Hashes;
import dev.caraway.server.testing.Api;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.MessageDigest;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Streams large buffers to and from sessions, without holding them. */
final class Transfers {
  private static final int BLOCK = 1 << 20;

  private Transfers() {}

  /** Uploads noise and returns its digest. The action runs once half of it has been sent. */
  static byte[] upload(Api api, String buffer, int mebibytes, Runnable halfway) {
    MessageDigest digest = Hashes.sha256();
    SplittableRandom noise = new SplittableRandom(mebibytes);
    Iterator<InputStream> blocks =
        IntStream.range(0, mebibytes)
            .<InputStream>mapToObj(
                number -> {
                  if (number == mebibytes / 2) {
                    halfway.run();
                  }
                  byte[] block = new byte[BLOCK];
                  noise.nextBytes(block);
                  digest.update(block);
                  return new ByteArrayInputStream(block);
                })
            .iterator();
    InputStream content =
        new SequenceInputStream(
            new Enumeration<>() {
              @Override
              public boolean hasMoreElements() {
                return blocks.hasNext();
              }

              @Override
              public InputStream nextElement() {
                return blocks.next();
              }
            });
    var body =
        HttpRequest.BodyPublishers.fromPublisher(
            HttpRequest.BodyPublishers.ofInputStream(() -> content), (long) mebibytes * BLOCK);
    api.send(api.request(buffer).PUT(body)).expect(200);
    return digest.digest();
  }

  /** Returns the digest of a buffer. The action runs after the first of it has come. */
  static byte[] download(Api api, String buffer, Runnable begun)
      throws IOException, InterruptedException {
    MessageDigest digest = Hashes.sha256();
    HttpResponse<InputStream> reply =
        Api.HTTP.send(api.request(buffer).build(), HttpResponse.BodyHandlers.ofInputStream());
    assertThat(reply.statusCode()).isEqualTo(200);
    try (InputStream content = reply.body()) {
      digest.update(content.readNBytes(BLOCK));
      begun.run();
      for (byte[] block = content.readNBytes(BLOCK);
          block.length > 0;
          block = content.readNBytes(BLOCK)) {
        digest.update(block);
      }
    }
    return digest.digest();
  }
}
