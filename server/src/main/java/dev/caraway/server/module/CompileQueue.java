package dev.caraway.server.module;

import dev.caraway.server.support.Problem;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Bounds the compiles that run at once. A free place goes to the waiting tenant who holds the
 * fewest, so that one tenant's backlog delays another by a single compile at most.
 */
final class CompileQueue {
  private final int places;
  private final int waitingPerTenant;
  private final List<Turn> waiting = new ArrayList<>();
  private final List<Turn> running = new ArrayList<>();
  private final Map<String, Long> lastServed = new HashMap<>();
  private long served;

  private record Turn(String tenant, String module, Thread thread) {}

  CompileQueue(int places, int waitingPerTenant) {
    this.places = places;
    this.waitingPerTenant = waitingPerTenant;
  }

  /** Runs on the calling thread, and never beside the same tenant's compile of the same module. */
  <T> T run(String tenant, String module, Supplier<T> compile) {
    Turn turn = new Turn(tenant, module, Thread.currentThread());
    try {
      await(turn);
      return compile.get();
    } catch (InterruptedException stopping) {
      Thread.currentThread().interrupt();
      throw Problem.busy("The server is stopping.");
    } finally {
      leave(turn);
    }
  }

  private synchronized void await(Turn turn) throws InterruptedException {
    if (count(waiting, turn.tenant()) >= waitingPerTenant) {
      throw Problem.busy(waitingPerTenant + " of your uploads already wait to be compiled.");
    }
    waiting.add(turn);
    while (running.size() >= places || !next().equals(Optional.of(turn))) {
      wait();
    }
    waiting.remove(turn);
    running.add(turn);
    lastServed.put(turn.tenant(), ++served);
    notifyAll();
  }

  private synchronized void leave(Turn turn) {
    waiting.remove(turn);
    running.remove(turn);
    notifyAll();
  }

  private Optional<Turn> next() {
    return waiting.stream()
        .filter(turn -> running.stream().noneMatch(other -> sameWork(turn, other)))
        .min(
            Comparator.comparingLong((Turn turn) -> count(running, turn.tenant()))
                .thenComparingLong(turn -> lastServed.getOrDefault(turn.tenant(), 0L)));
  }

  private static boolean sameWork(Turn one, Turn other) {
    return one.tenant().equals(other.tenant()) && one.module().equals(other.module());
  }

  private static long count(List<Turn> turns, String tenant) {
    return turns.stream().filter(turn -> turn.tenant().equals(tenant)).count();
  }
}
