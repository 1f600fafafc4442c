package dev.caraway.executor;

/**
 * A device's host went away, or turned a job down. That says nothing against the job or the device,
 * so the pool queues the job again.
 */
public final class DeviceUnavailableException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final ExecutorException failure;

  public DeviceUnavailableException(ExecutorException failure) {
    super(failure.detail(), failure);
    this.failure = failure;
  }

  /** What the job ends with if it is not tried again. */
  public ExecutorException failure() {
    return failure;
  }
}
