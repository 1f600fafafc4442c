package dev.caraway.translator.analysis;

import dev.caraway.translator.Cancellation;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Dominators;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Space;
import dev.caraway.translator.ir.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Guesses how much values grow from a thread to the next one in its row. It ignores wrapping and
 * what loops add, so only choices of speed may rest on it.
 */
public final class RowSteps {
  /** A coordinate that is cut at this many bits or more mostly stays whole within a vector. */
  private static final int VECTOR_BITS = 4;

  private final Map<Value, Long> steps = new HashMap<>();

  public RowSteps(Dominators dominators) {
    for (Block block : dominators.order()) {
      Cancellation.check();
      for (Value phi : block.phis()) {
        for (int edge = 0; edge < phi.operandCount() && !steps.containsKey(phi); edge++) {
          if (!dominators.dominates(block, block.predecessors().get(edge))) {
            note(phi, stepOf(phi.operand(edge)));
          }
        }
      }
      block.instructions().forEach(value -> note(value, derive(value)));
    }
  }

  public boolean isSameInRow(Value value) {
    return Objects.equals(stepOf(value), 0L);
  }

  /** Whether it is an access that neighbours make neither to one place nor side by side. */
  public boolean scatters(Value value) {
    if (!(value.detail() instanceof Detail.Access access)) {
      return false;
    }
    Long step = stepOf(value.operand(0));
    return access.space() == Space.Cuda.LOCAL
        || step == null
        || (step != 0 && Math.abs(step) != access.element().bytes());
  }

  private void note(Value value, @Nullable Long step) {
    if (step != null) {
      steps.put(value, step);
    }
  }

  private @Nullable Long stepOf(Value value) {
    return value.isFloating() ? Long.valueOf(0) : steps.get(value);
  }

  private @Nullable Long derive(Value value) {
    Op op = value.op();
    if (op == Op.THREAD_INDEX || op == Op.THREAD_RANK) {
      return value.immediate() == 0 ? 1L : 0L;
    }
    List<Long> of = value.operands().stream().map(this::stepOf).filter(Objects::nonNull).toList();
    if (of.size() < value.operandCount() || (!op.isPure() && op != Op.LOAD) || scatters(value)) {
      return null;
    } else if (of.stream().allMatch(step -> step == 0)) {
      return 0L;
    }
    long first = of.get(0);
    long last = of.get(of.size() - 1);
    Value right = value.operand(of.size() - 1);
    long number = right.isConstant() ? right.immediate() : 0;
    return switch (op) {
      case ADD, OR -> first + last;
      case SUB -> first - last;
      case ZERO_EXTEND, SIGN_EXTEND, TRUNCATE -> first;
      case MUL -> right.isConstant() ? first * number : null;
      case SHL -> right.isConstant() ? first << number : null;
      case SHR_U, SHR_S -> first == 1 && number >= VECTOR_BITS ? 0L : null;
      case AND -> first == 1 && Long.numberOfTrailingZeros(~number) >= VECTOR_BITS ? 1L : null;
      default -> null;
    };
  }
}
