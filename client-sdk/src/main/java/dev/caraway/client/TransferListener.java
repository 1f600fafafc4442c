package dev.caraway.client;

/**
 * Hears how bodies are moving. It may be called on the client's network thread, so it must be
 * brief.
 */
public interface TransferListener {
  /** Which way a body moves. */
  enum Direction {
    UPLOAD,
    DOWNLOAD
  }

  /** Reports that {@code done} of a body's {@code total} bytes have moved. */
  void progress(Direction direction, long done, long total);
}
