package dev.caraway.cluster.link;

import dev.caraway.cluster.nats.Broker;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Judges which nodes are gone. Its clock is the pings that this node sends itself through NATS each
 * second, so it stands still while NATS is away or this process is paused, and nobody is blamed.
 */
public final class Presence {
  private static final int PING_AFTER = 3;
  private static final int GONE_AFTER = 10;
  private static final int FORGET_AFTER = 600;
  private static final long SHORTEST_TICK_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

  private final Map<String, Trace> nodes = new ConcurrentHashMap<>();
  private final AtomicLong ticks = new AtomicLong();
  private volatile boolean closed;
  private volatile long lastTickNanos = System.nanoTime();

  private static final class Trace {
    volatile long heard;
    volatile long asked;

    Trace(long now) {
      heard = now;
      asked = now;
    }
  }

  Presence() {}

  public void heard(String node) {
    trace(node).heard = ticks.get();
  }

  /** A node that has never been heard gets its time from the first question on. */
  public boolean isGone(String node) {
    Trace trace = trace(node);
    long now = ticks.get();
    if (now - trace.asked > PING_AFTER) {
      // Nobody cared, so it has not been pinged.
      trace.heard = now;
    }
    trace.asked = now;
    return now - trace.heard > GONE_AFTER;
  }

  /** Whether NATS has been away for longer than is waited out. */
  public boolean isCutOff() {
    return closed || System.nanoTime() - lastTickNanos > Broker.PATIENCE.toNanos();
  }

  void close() {
    closed = true;
  }

  void heardSelf() {
    long now = System.nanoTime();
    if (now - lastTickNanos > SHORTEST_TICK_NANOS) {
      lastTickNanos = now;
      ticks.incrementAndGet();
    }
  }

  /** The nodes that matter to someone and have been silent for a while. */
  List<String> toPing() {
    long now = ticks.get();
    nodes.values().removeIf(trace -> now - Math.max(trace.asked, trace.heard) > FORGET_AFTER);
    return nodes.entrySet().stream()
        .filter(
            node ->
                now - node.getValue().asked <= PING_AFTER
                    && now - node.getValue().heard >= PING_AFTER)
        .map(Map.Entry::getKey)
        .toList();
  }

  private Trace trace(String node) {
    return nodes.computeIfAbsent(node, unknown -> new Trace(ticks.get()));
  }
}
