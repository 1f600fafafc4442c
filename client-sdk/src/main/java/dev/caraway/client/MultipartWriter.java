package dev.caraway.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Lays out {@code multipart/form-data} without copying the parts' content. */
final class MultipartWriter {
  private final String boundary = "caraway-" + UUID.randomUUID();
  private final List<Storage> pieces = new ArrayList<>();

  void addJson(String name, byte[] json) {
    add("name=\"" + name + "\"", "application/json", Data.of(json));
  }

  void addFile(String name, String fileName, Data content) {
    if (fileName.chars().anyMatch(c -> c == '"' || Character.isISOControl(c))) {
      throw new IllegalArgumentException("A file name may not hold quotes or control characters");
    }
    String names = "name=\"" + name + "\"; filename=\"" + fileName.replace('\\', '/') + "\"";
    add(names, "application/octet-stream", content);
  }

  private void add(String names, String contentType, Data content) {
    addText("--" + boundary + "\r\nContent-Disposition: form-data; " + names + "\r\n");
    addText("Content-Type: " + contentType + "\r\n\r\n");
    pieces.add(content.storage());
    addText("\r\n");
  }

  private void addText(String text) {
    pieces.add(Data.of(text.getBytes(UTF_8)).storage());
  }

  /** A small form is joined, so that it leaves in one write. */
  Body finish() {
    addText("--" + boundary + "--\r\n");
    Body body = new Body("multipart/form-data; boundary=" + boundary, pieces);
    if (body.size() > Storage.CHUNK_BYTES) {
      return body;
    }
    ByteBuffer joined = ByteBuffer.allocate((int) body.size());
    pieces.forEach(piece -> joined.put(piece.read(0, (int) piece.size())));
    return new Body(body.contentType(), List.of(new BufferStorage(joined.flip())));
  }
}
