package dev.caraway.executor.pool;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;

/** Lets work take turns in the order of asking, on the threads that asked or on others. */
final class Turns {
  private final Deque<CompletableFuture<Void>> line = new ArrayDeque<>();

  /** Completes when it is the caller's turn, which must then be ended with {@link #leave}. */
  synchronized CompletableFuture<Void> join() {
    CompletableFuture<Void> turn = new CompletableFuture<>();
    if (line.isEmpty()) {
      turn.complete(null);
    }
    line.add(turn);
    return turn;
  }

  void leave() {
    CompletableFuture<Void> next;
    synchronized (this) {
      line.pop();
      next = line.peek();
    }
    if (next != null) {
      next.complete(null);
    }
  }

  /** Takes a turn out of the line, unless it has come. */
  @SuppressWarnings("ReferenceEquality") // A turn is its future.
  synchronized boolean withdraw(CompletableFuture<Void> turn) {
    return turn != line.peek() && line.removeIf(waiting -> waiting == turn);
  }

  /** The turn that has come, and those that wait. */
  synchronized int length() {
    return line.size();
  }
}
