package dev.caraway.cache;

import java.nio.ByteBuffer;
import java.util.Optional;

/**
 * Values that the caches of several hosts share. Its methods may block, and none throws: a store
 * that cannot be reached holds nothing and grants every claim.
 */
public interface SharedStore {
  Optional<ByteBuffer> read(String key);

  void write(String key, ByteBuffer value);

  void delete(String key);

  /** Says whether this host is the one to compute a value. A claim ends when its host does. */
  boolean claim(String key);

  void release(String key);
}
