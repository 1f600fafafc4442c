package dev.caraway.cluster.nats;

/** JetStream has no room for what had to be stored. */
public final class StorageFullException extends RuntimeException {
  private static final long serialVersionUID = 1;

  StorageFullException(Throwable cause) {
    super("The cluster's storage is full: " + cause.getMessage(), cause);
  }
}
