package dev.caraway.translator.pass;

import dev.caraway.translator.abi.Argument;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import org.jspecify.annotations.Nullable;

/** Algebra that replaces an operation with something simpler. Constants are on the right. */
final class Identities {
  /** Makes an operation, simplified in turn. */
  interface Maker {
    Value make(Op op, Type type, Value... operands);
  }

  private final Graph graph;
  private final Maker maker;

  Identities(Graph graph, Maker maker) {
    this.graph = graph;
    this.maker = maker;
  }

  @Nullable Value simplify(Value value) {
    if (value.operands().isEmpty()) {
      return null;
    }
    Value a = value.operand(0);
    Type type = value.type();
    return switch (value.op()) {
      case ADD, SUB, MUL, DIV_U, REM_U -> arithmetic(value.op(), a, value.operand(1));
      case AND, OR, XOR -> logic(value.op(), a, value.operand(1));
      case SHL, SHR_S, SHR_U -> shift(value.op(), a, value.operand(1));
      case EQ, NE -> equality(value.op(), a, value.operand(1));
      case SELECT -> select(a, value.operand(1), value.operand(2));
      case TRUNCATE -> truncate(a, type);
      case ZERO_EXTEND, SIGN_EXTEND ->
          a.op() == value.op() || a.op() == Op.ZERO_EXTEND
              ? maker.make(a.op(), type, a.operand(0))
              : null;
      case BITCAST -> a.op() == Op.BITCAST && a.operand(0).type() == type ? a.operand(0) : null;
      case JOIN -> join(a, value.operand(1));
      case ASSUME_GLOBAL ->
          a.op() == Op.ASSUME_GLOBAL || isGlobalBase(a.op() == Op.ADD ? a.operand(0) : a)
              ? a
              : null;
      default -> null;
    };
  }

  private static boolean isGlobalBase(Value value) {
    return value.isArgument(Argument.Kind.ANCHOR_POINTER)
        || value.detail() instanceof Detail.ModuleVariable;
  }

  static boolean isNegation(Value value) {
    return value.op() == Op.XOR && value.type() == Type.BOOL && value.operand(1).isConstant(1);
  }

  private Value withConstant(Op op, Value a, long bits) {
    return maker.make(op, a.type(), a, graph.constant(op == Op.SHR_U ? Type.I32 : a.type(), bits));
  }

  private static boolean hasConstant(Value value, Op op) {
    return value.op() == op && value.operand(1).isConstant();
  }

  private @Nullable Value arithmetic(Op op, Value a, Value b) {
    if (!b.isConstant()) {
      return op == Op.SUB && a.equals(b) ? graph.constant(a.type(), 0) : null;
    }
    long c = b.immediate();
    return switch (op) {
      case SUB -> withConstant(Op.ADD, a, -c);
      case ADD ->
          c == 0
              ? a
              : hasConstant(a, Op.ADD)
                  ? withConstant(Op.ADD, a.operand(0), a.operand(1).immediate() + c)
                  : null;
      case MUL -> c == 0 ? b : c == 1 ? a : null;
      case DIV_U ->
          Long.bitCount(c) == 1 ? withConstant(Op.SHR_U, a, Long.numberOfTrailingZeros(c)) : null;
      default -> Long.bitCount(c) == 1 ? withConstant(Op.AND, a, c - 1) : null;
    };
  }

  private @Nullable Value logic(Op op, Value a, Value b) {
    if (a.equals(b)) {
      return op == Op.XOR ? graph.constant(a.type(), 0) : a;
    } else if (!b.isConstant()) {
      return op == Op.XOR && a.op() == Op.XOR && a.operand(0).equals(b) ? a.operand(1) : null;
    } else if (b.isConstant(0)) {
      return op == Op.AND ? b : a;
    } else if (b.isConstant(-1) && op != Op.XOR) {
      return op == Op.AND ? a : b;
    } else if (hasConstant(a, op)) {
      return maker.make(op, a.type(), a.operand(0), maker.make(op, a.type(), a.operand(1), b));
    }
    return op == Op.XOR && a.type() == Type.BOOL ? opposite(a) : null;
  }

  private @Nullable Value opposite(Value comparison) {
    Op swapped =
        switch (comparison.op()) {
          case LT_S -> Op.LE_S;
          case LE_S -> Op.LT_S;
          case LT_U -> Op.LE_U;
          case LE_U -> Op.LT_U;
          case EQ -> Op.NE;
          case NE -> Op.EQ;
          default -> null;
        };
    return swapped == null
        ? null
        : maker.make(swapped, Type.BOOL, comparison.operand(1), comparison.operand(0));
  }

  private @Nullable Value shift(Op op, Value a, Value count) {
    if (count.isConstant(0) || a.isConstant(0)) {
      return a;
    } else if (op == Op.SHR_U && count.isConstant(32) && a.op() == Op.JOIN) {
      return maker.make(Op.ZERO_EXTEND, Type.I64, a.operand(1));
    }
    return null;
  }

  private @Nullable Value equality(Op op, Value a, Value b) {
    if (a.equals(b)) {
      return graph.constant(Type.BOOL, op == Op.EQ ? 1 : 0);
    } else if (!b.isConstant()) {
      return null;
    } else if (a.type() == Type.BOOL) {
      return withConstant(Op.XOR, a, b.isConstant(0) == (op == Op.EQ) ? 1 : 0);
    } else if (a.op() == Op.ZERO_EXTEND && (b.immediate() & ~a.operand(0).type().mask()) == 0) {
      return maker.make(
          op, Type.BOOL, a.operand(0), graph.constant(a.operand(0).type(), b.immediate()));
    } else if (a.op() == Op.SELECT && a.operand(1).isConstant() && a.operand(2).isConstant()) {
      return maker.make(
          Op.SELECT,
          Type.BOOL,
          a.operand(0),
          maker.make(op, Type.BOOL, a.operand(1), b),
          maker.make(op, Type.BOOL, a.operand(2), b));
    }
    return null;
  }

  private @Nullable Value select(Value condition, Value ifTrue, Value ifFalse) {
    if (condition.isConstant() || ifTrue.equals(ifFalse)) {
      return condition.isConstant(0) ? ifFalse : ifTrue;
    } else if (ifTrue.type() == Type.BOOL && ifTrue.isConstant() && ifFalse.isConstant()) {
      return maker.make(Op.XOR, Type.BOOL, condition, ifFalse);
    }
    return isNegation(condition)
        ? maker.make(Op.SELECT, ifTrue.type(), condition.operand(0), ifFalse, ifTrue)
        : null;
  }

  private @Nullable Value truncate(Value a, Type type) {
    if (type == Type.I32 && hasConstant(a, Op.ADD)) {
      // The start of local memory is added to a pointer, and taken off its offset again.
      Value rest = maker.make(Op.TRUNCATE, type, a.operand(0));
      return withConstant(Op.ADD, rest, a.operand(1).immediate());
    } else if (a.op() != Op.ZERO_EXTEND
        && a.op() != Op.SIGN_EXTEND
        && a.op() != Op.TRUNCATE
        && a.op() != Op.JOIN) {
      return null;
    }
    Value source = a.operand(0);
    return source.type() == type
        ? source
        : maker.make(source.type().bits() > type.bits() ? Op.TRUNCATE : a.op(), type, source);
  }

  private @Nullable Value join(Value low, Value high) {
    if (high.isConstant(0)) {
      return maker.make(Op.ZERO_EXTEND, Type.I64, low);
    } else if (high.op() == Op.TRUNCATE
        && high.operand(0).op() == Op.SHR_U
        && high.operand(0).operand(1).isConstant(32)) {
      Value whole = high.operand(0).operand(0);
      return maker.make(Op.TRUNCATE, Type.I32, whole).equals(low) ? whole : null;
    }
    return null;
  }
}
