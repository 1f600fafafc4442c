package dev.caraway.executor;

import org.jspecify.annotations.Nullable;

/** A request to stop one job, passed down to the device that runs it. */
public final class Cancellation {
  private volatile boolean cancelled;
  private @Nullable Runnable listener;

  public void cancel() {
    Runnable action;
    synchronized (this) {
      action = cancelled ? null : listener;
      cancelled = true;
    }
    if (action != null) {
      action.run();
    }
  }

  public boolean isCancelled() {
    return cancelled;
  }

  public void throwIfCancelled() {
    if (cancelled) {
      throw failure();
    }
  }

  /** Replaces the action that stops the work. It runs at once if it is already wanted. */
  public void onCancel(@Nullable Runnable action) {
    synchronized (this) {
      listener = action;
      if (!cancelled) {
        return;
      }
    }
    if (action != null) {
      action.run();
    }
  }

  public static ExecutorException failure() {
    return new ExecutorException(ErrorCode.CANCELLED, "The job was cancelled.");
  }
}
