package dev.caraway.client;

/** What a job or a session needs of its device. Each method returns a changed copy. */
public final class Requirements {
  private final Fields fields;

  private Requirements(Fields fields) {
    this.fields = fields;
  }

  /** Any device; the server prefers a GPU. */
  public static Requirements any() {
    return new Requirements(Fields.NONE);
  }

  /** A device of this kind. */
  public Requirements kind(DeviceKind kind) {
    return new Requirements(fields.with("kind", Json.label(kind)));
  }

  /** A device with at least this much memory. */
  public Requirements memoryBytes(long bytes) {
    return new Requirements(fields.with("memoryBytes", bytes));
  }

  Fields fields() {
    return fields;
  }
}
