package dev.caraway.translator.region;

import dev.caraway.translator.analysis.Uses;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;

/** Finds the lanes of a warp whose copy of a value can matter. Sets of lanes are masks. */
final class NeededLanes {
  static final int ALL = -1;

  /** Bounds the search through a value's users, and theirs. */
  private static final int MAX_VALUES = 64;

  private final Uses uses;
  private final LaneBits bits;
  private final Map<Block, Integer> reaching;
  private final Map<Value, Exchange> exchanges = new HashMap<>();

  NeededLanes(Graph graph, Uses uses, LaneBits bits) {
    this.uses = uses;
    this.bits = bits;
    reaching = bits.lanesThatReach(graph);
    for (Block block : graph.blocks()) {
      Exchange.allIn(block).forEach(exchange -> exchanges.put(exchange.sync(), exchange));
    }
  }

  int of(Value value) {
    int needed = 0;
    Set<Value> seen = new HashSet<>(Set.of(value));
    Deque<Value> work = new ArrayDeque<>(seen);
    while (!work.isEmpty() && needed != ALL) {
      for (Value user : uses.of(work.pop())) {
        int there = reaching.getOrDefault(user.block(), ALL);
        boolean handsOn = user.op().isPure() || user.op() == Op.PHI;
        if (user.op() == Op.SYNC) {
          needed |= sourcesOf(user);
        } else if (!handsOn || Integer.bitCount(there) == 1 || seen.size() > MAX_VALUES) {
          needed |= there;
        } else if (seen.add(user)) {
          work.add(user);
        }
      }
    }
    return needed;
  }

  /** A broadcast needs the word of one lane. */
  private int sourcesOf(Value sync) {
    Exchange exchange = exchanges.get(sync);
    if (exchange == null || !exchange.isShuffle() || !exchange.mask().isConstant()) {
      return ALL;
    }
    int sources = 0;
    for (Value peek : exchange.readers()) {
      for (int lane = 0; lane < Teams.WARP; lane++) {
        OptionalLong source = bits.exactly(peek.operand(0), lane);
        sources |= source.isPresent() ? 1 << source.getAsLong() : ALL;
      }
    }
    return sources;
  }
}
