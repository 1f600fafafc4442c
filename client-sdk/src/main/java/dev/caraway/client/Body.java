package dev.caraway.client;

import java.util.List;

/** What a request sends: pieces of storage, read a chunk at a time as the socket takes them. */
record Body(String contentType, List<Storage> pieces) {
  static Body json(byte[] text) {
    return new Body("application/json", List.of(Data.of(text).storage()));
  }

  static Body raw(Data data) {
    return new Body("application/octet-stream", List.of(data.storage()));
  }

  long size() {
    long size = 0;
    for (Storage piece : pieces) {
      size += piece.size();
    }
    return size;
  }
}
