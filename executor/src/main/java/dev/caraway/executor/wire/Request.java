package dev.caraway.executor.wire;

/** What a worker is asked to do. */
public enum Request {
  /** Answered by an {@link Inventory}. */
  DESCRIBE,
  /** A {@link DeviceChoice}, answered by an error text that is empty for success. */
  OPEN,
  /** A {@link Build}, answered by a {@link Build.Result}. */
  BUILD,
  /** A {@link Load}, answered by an error text that is empty for success. */
  LOAD,
  /** Forgets all loaded kernels. Answered by an empty text. */
  UNLOAD,
  /**
   * The name of a {@link SharedFile} for the next batch, answered by whether it could be mapped.
   */
  SHARE,
  /** A {@link Batch} and its uploads, answered by an {@link Outcome} and the downloads. */
  RUN
}
