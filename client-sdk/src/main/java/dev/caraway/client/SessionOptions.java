package dev.caraway.client;

import java.time.Duration;

/** Where a session lives and for how long. Each method returns a changed copy. */
public final class SessionOptions {
  private final Fields fields;

  private SessionOptions(Fields fields) {
    this.fields = fields;
  }

  /** Leaves every choice to the server. */
  public static SessionOptions defaults() {
    return new SessionOptions(Fields.NONE);
  }

  /** Opens it on this device. */
  public SessionOptions device(String id) {
    return new SessionOptions(fields.with("device", id));
  }

  /** Opens it on a device that meets these requirements. */
  public SessionOptions requires(Requirements requirements) {
    return new SessionOptions(fields.with("requires", requirements.fields().values()));
  }

  /** How long it outlives its last use, in whole seconds. */
  public SessionOptions idle(Duration time) {
    return new SessionOptions(fields.with("idleSeconds", time.toSeconds()));
  }

  /** The size of the heap that kernels' {@code malloc} draws on. */
  public SessionOptions heapBytes(long bytes) {
    return new SessionOptions(fields.with("heapBytes", bytes));
  }

  Body toBody() {
    return Body.json(Json.write(fields.values()));
  }
}
