package dev.caraway.translator.analysis;

import dev.caraway.translator.Cancellation;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Dominators;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Space;
import dev.caraway.translator.ir.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Finds out whether what a loop reads from other threads can keep it going. */
public final class Waiting {
  /** Each branch takes a walk of the loop. One with more of them is simply taken to wait. */
  private static final int MAX_BRANCHES = 128;

  private final Uses uses;
  private final RetryLoops retries;
  private final Dominators postDominators;

  public Waiting(Graph graph, Uses uses, Dominators dominators) {
    this.uses = uses;
    retries = new RetryLoops(dominators);
    Block end = graph.newBlock();
    List<Block> exits =
        dominators.order().stream().filter(block -> block.successors().isEmpty()).toList();
    postDominators =
        new Dominators(
            Graph.reversePostOrder(end, block -> block.equals(end) ? exits : block.predecessors()),
            block -> block.successors().isEmpty() ? List.of(end) : block.successors());
  }

  /** Whether some reads may decide how often a loop, or one inside it, repeats. */
  public boolean mayDependOn(List<Value> reads, Set<Block> loop) {
    Set<Value> seen = new HashSet<>(reads);
    Deque<Value> work = new ArrayDeque<>(reads);
    int branches = 0;
    while (!work.isEmpty()) {
      Cancellation.check();
      for (Value user : uses.of(work.pop())) {
        if (!loop.contains(user.block()) || !seen.add(user)) {
          continue;
        } else if (escapes(user)) {
          return true;
        } else if (user.op() != Op.BRANCH) {
          work.add(user);
          continue;
        }
        Block branch = user.block();
        if (++branches > MAX_BRANCHES || postDominators.rank(branch) < 0) {
          return true;
        }
        Set<Block> first = under(branch, 0, loop);
        Set<Block> second = under(branch, 1, loop);
        List<Value> governed =
            Stream.concat(first.stream(), second.stream())
                .filter(block -> !block.equals(postDominators.parent(branch)))
                .flatMap(block -> block.instructions().stream())
                .toList();
        if (governed.contains(user) || governed.stream().anyMatch(Waiting::escapes)) {
          return true;
        }
        first.retainAll(second);
        first.add(postDominators.parent(branch));
        Stream.concat(
                first.stream().flatMap(meeting -> meeting.phis().stream()),
                readersOfStores(governed, loop))
            .filter(seen::add)
            .forEach(work::add);
      }
    }
    return false;
  }

  /** What is shared with the warp or kept in a variable may decide a branch from there. */
  private static boolean escapes(Value value) {
    return value.op() == Op.SYNC
        || (value.op() == Op.STORE && value.access().space() == Space.Cuda.LOCAL);
  }

  /**
   * The loop's blocks on one side of a branch, up to where both sides meet. Retries are left out.
   */
  private Set<Block> under(Block branch, int side, Set<Block> loop) {
    Block meeting = postDominators.parent(branch);
    Set<Block> reached = new HashSet<>();
    Deque<Block> work = new ArrayDeque<>();
    if (!retries.isRetry(branch, branch.successor(side))) {
      work.add(branch.successor(side));
    }
    while (!work.isEmpty()) {
      Block block = work.pop();
      if (loop.contains(block) && reached.add(block) && !block.equals(meeting)) {
        block.successors().stream().filter(to -> !retries.isRetry(block, to)).forEach(work::add);
      }
    }
    return reached;
  }

  /** A thread may note in memory which way it went, and read that later. */
  private static Stream<Value> readersOfStores(List<Value> governed, Set<Block> loop) {
    Set<Space> written = new HashSet<>();
    governed.stream()
        .filter(value -> value.op() == Op.STORE || value.op() == Op.ATOMIC)
        .forEach(store -> written.add(store.access().space()));
    return loop.stream()
        .flatMap(block -> block.instructions().stream())
        .filter(value -> value.op() == Op.LOAD)
        .filter(load -> load.access().ordering() != Detail.Ordering.READ_ONLY)
        .filter(load -> written.stream().anyMatch(space -> mayMeet(space, load.access().space())));
  }

  private static boolean mayMeet(Space stored, Space loaded) {
    return stored.equals(loaded)
        || (!(stored instanceof Space.Cuda)
            && !(loaded instanceof Space.Cuda)
            && (stored instanceof Space.Slabs || loaded instanceof Space.Slabs));
  }
}
