package dev.caraway.translator.region;

import dev.caraway.translator.Cancellation;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.ConstantFolder;
import dev.caraway.translator.ir.Dominators;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/**
 * Works out, lane by lane, the bits of integers that follow from a lane's number. Rows must be
 * whole warps.
 */
final class LaneBits {
  private static final int MAX_DEPTH = 12;

  /** The bits that are known, and those of them that are set. */
  private record Bits(long known, long set) {
    static final Bits UNKNOWN = new Bits(0, 0);

    long clear() {
      return known & ~set;
    }

    boolean isExact() {
      return known == -1;
    }

    /** A mask of the known bits below the first unknown one. */
    long lowKnown() {
      return known & ~(known + 1);
    }

    int lowZeros() {
      return Long.numberOfTrailingZeros(~clear());
    }
  }

  private final BlockShape shape;

  /** For the lane of the current question only, so that a long kernel takes no more memory. */
  private final Map<Value, Bits> found = new HashMap<>();

  LaneBits(BlockShape shape) {
    this.shape = shape;
  }

  /** Whether every lane is proved to name one of its own team. */
  boolean stayInTeam(Value source, int teamSize) {
    int team = Teams.WARP - teamSize;
    return IntStream.range(0, Teams.WARP)
        .allMatch(
            lane -> {
              Bits bits = of(source, lane);
              return (bits.known & team) == team && (bits.set & team) == (lane & team);
            });
  }

  /** Whether each lane's mask is that of its own tile of so many lanes. */
  boolean isOwnTile(Value mask, int size) {
    return IntStream.range(0, Teams.WARP)
        .allMatch(lane -> exactly(mask, lane).orElse(0) == ((1L << size) - 1) << (lane & -size));
  }

  OptionalLong exactly(Value value, int lane) {
    Bits bits = of(value, lane);
    return bits.isExact() ? OptionalLong.of(bits.set) : OptionalLong.empty();
  }

  /** For each block, the mask of the lanes that the branches above it may let in. */
  Map<Block, Integer> lanesThatReach(Graph graph) {
    Dominators dominators = Dominators.of(graph);
    Map<Block, Integer> reaching = new HashMap<>();
    for (Block block : dominators.order()) {
      Cancellation.check();
      Block parent = dominators.parent(block);
      int lanes = reaching.getOrDefault(parent, -1);
      if (block.predecessors().size() == 1 && parent.successors().size() == 2) {
        long otherWay = parent.successor(0).equals(block) ? 0 : 1;
        lanes &= ~lanesWhere(parent.terminator().operand(0), otherWay);
      }
      reaching.put(block, lanes);
    }
    return reaching;
  }

  private int lanesWhere(Value value, long number) {
    return IntStream.range(0, Teams.WARP)
        .filter(lane -> exactly(value, lane).equals(OptionalLong.of(number)))
        .map(lane -> 1 << lane)
        .sum();
  }

  private Bits of(Value value, int lane) {
    found.clear();
    return of(value, lane, 0);
  }

  private Bits of(Value value, int lane, int depth) {
    Bits bits = found.get(value);
    if (bits == null) {
      bits = depth < MAX_DEPTH ? compute(value, lane, depth + 1) : Bits.UNKNOWN;
      found.put(value, bits);
    }
    return bits;
  }

  private Bits compute(Value value, int lane, int depth) {
    if (value.isConstant()) {
      return new Bits(-1, value.immediate());
    } else if (value.op() == Op.THREAD_RANK
        || (value.op() == Op.THREAD_INDEX && value.immediate() == 0)) {
      return new Bits(shape.maxThreads() <= Teams.WARP ? -1 : Teams.WARP - 1, lane);
    } else if (value.op() == Op.BLOCK_SIZE && value.immediate() == 0) {
      return new Bits(Teams.WARP - 1, 0);
    } else if (value.op() == Op.SELECT) {
      return choose(
          of(value.operand(0), lane, depth),
          of(value.operand(1), lane, depth),
          of(value.operand(2), lane, depth));
    } else if (!value.op().isPure() || value.operandCount() != 2) {
      return Bits.UNKNOWN;
    }
    Bits a = of(value.operand(0), lane, depth);
    Bits b = of(value.operand(1), lane, depth);
    return a.isExact() && b.isExact() ? fold(value, a.set, b.set) : partly(value, a, b);
  }

  private static Bits partly(Value value, Bits a, Bits b) {
    long low = a.lowKnown() & b.lowKnown();
    boolean differ = ((a.set ^ b.set) & a.known & b.known) != 0;
    return switch (value.op()) {
      case AND -> new Bits((a.set & b.set) | a.clear() | b.clear(), a.set & b.set);
      case OR -> new Bits(a.set | b.set | (a.clear() & b.clear()), a.set | b.set);
      case XOR -> new Bits(a.known & b.known, (a.set ^ b.set) & a.known & b.known);
      case ADD -> new Bits(low, (a.set + b.set) & low);
      case SUB -> new Bits(low, (a.set - b.set) & low);
      case MUL -> withLowZeros(a.lowZeros() + b.lowZeros());
      case SHL -> withLowZeros(b.isExact() ? (int) b.set % value.type().bits() : 0);
      case EQ, NE -> differ ? new Bits(-1, value.op() == Op.NE ? 1 : 0) : Bits.UNKNOWN;
      default -> Bits.UNKNOWN;
    };
  }

  private static Bits withLowZeros(int count) {
    return new Bits((1L << Math.min(Math.max(count, 0), Byte.SIZE)) - 1, 0);
  }

  private static Bits choose(Bits condition, Bits a, Bits b) {
    if (condition.isExact()) {
      return condition.set != 0 ? a : b;
    }
    return new Bits((a.set & b.set) | (a.clear() & b.clear()), a.set & b.set);
  }

  private static Bits fold(Value value, long a, long b) {
    OptionalLong bits = ConstantFolder.fold(value.op(), value.operand(0).type(), a, b);
    return bits.isPresent() ? new Bits(-1, bits.getAsLong() & value.type().mask()) : Bits.UNKNOWN;
  }
}
