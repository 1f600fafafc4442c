package dev.caraway.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;

/** A reply that has been read whole. */
final class Reply {
  private final String contentType;
  private final byte[] body;

  Reply(String contentType, byte[] body) {
    this.contentType = contentType;
    this.body = body;
  }

  String contentType() {
    return contentType;
  }

  byte[] body() {
    return body;
  }

  ObjectNode json() {
    return Json.readReply(body);
  }

  String text() {
    return new String(body, UTF_8);
  }
}
