package dev.caraway.translator.region;

import dev.caraway.translator.ir.ConstantFolder;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/** Works out, for one lane, the bits of a lane's number that it computes. */
final class SourceLanes {
  private static final int LANES = 32;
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
  }

  private final int lane;
  private final BlockShape shape;
  private final Map<Value, Bits> found = new HashMap<>();

  private SourceLanes(int lane, BlockShape shape) {
    this.lane = lane;
    this.shape = shape;
  }

  /** Whether every lane is proved to name one of its own team. Rows must be whole warps. */
  static boolean stayInTeam(Value source, int teamSize, BlockShape shape) {
    int team = LANES - teamSize;
    return IntStream.range(0, LANES)
        .allMatch(
            lane -> {
              Bits bits = new SourceLanes(lane, shape).of(source, 0);
              return (bits.known & team) == team && (bits.set & team) == (lane & team);
            });
  }

  private Bits of(Value value, int depth) {
    Bits bits = found.get(value);
    if (bits == null) {
      bits = depth < MAX_DEPTH ? compute(value, depth + 1) : Bits.UNKNOWN;
      found.put(value, bits);
    }
    return bits;
  }

  private Bits compute(Value value, int depth) {
    if (value.isConstant()) {
      return new Bits(-1, value.immediate());
    } else if (value.op() == Op.THREAD_RANK
        || (value.op() == Op.THREAD_INDEX && value.immediate() == 0)) {
      return new Bits(shape.maxThreads() <= LANES ? -1 : LANES - 1, lane);
    } else if (value.op() == Op.SELECT) {
      return choose(
          of(value.operand(0), depth), of(value.operand(1), depth), of(value.operand(2), depth));
    } else if (!value.op().isPure() || value.operandCount() != 2) {
      return Bits.UNKNOWN;
    }
    Bits a = of(value.operand(0), depth);
    Bits b = of(value.operand(1), depth);
    return switch (value.op()) {
      case AND -> new Bits((a.set & b.set) | a.clear() | b.clear(), a.set & b.set);
      case OR -> new Bits(a.set | b.set | (a.clear() & b.clear()), a.set | b.set);
      case XOR -> new Bits(a.known & b.known, (a.set ^ b.set) & a.known & b.known);
      default -> a.isExact() && b.isExact() ? fold(value, a.set, b.set) : Bits.UNKNOWN;
    };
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
