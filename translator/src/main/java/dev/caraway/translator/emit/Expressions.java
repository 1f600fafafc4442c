package dev.caraway.translator.emit;

import dev.caraway.translator.Cancellation;
import dev.caraway.translator.Target;
import dev.caraway.translator.analysis.Uses;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Printer;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.library.RuntimeLibrary;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Spells values. A small integer expression with one user is written inside that user. */
final class Expressions {
  private static final int MAX_NESTING = 3;

  private final Declarations declarations;
  private final Target target;
  private final Map<Value, Integer> nested = new HashMap<>();

  Expressions(Declarations declarations, List<Block> blocks, Uses uses) {
    this.declarations = declarations;
    target = declarations.target;
    for (Block block : blocks) {
      for (Value value : block.instructions()) {
        Cancellation.check();
        if (value.op() == Op.EXTRACT) {
          nested.put(value, 0);
        } else if (mayNest(value) && uses.count(value) == 1) {
          Value user = uses.of(value).get(0);
          int depth =
              1
                  + value.operands().stream()
                      .mapToInt(operand -> nested.getOrDefault(operand, 0))
                      .max()
                      .orElse(0);
          if (depth <= MAX_NESTING && user.op() != Op.PHI && user.block().equals(block)) {
            nested.put(value, depth);
          }
        }
      }
    }
  }

  /** Float arithmetic stays in statements of its own, where no compiler may fuse it. */
  private static boolean mayNest(Value value) {
    return value.op().isPure()
        && value.op() != Op.ASSEMBLY
        && value.op() != Op.CALL
        && (!value.type().isFloat() || value.op() == Op.BITCAST);
  }

  boolean isNested(Value value) {
    return nested.containsKey(value);
  }

  static String nameOf(Value value) {
    return "v" + value.id();
  }

  /** A value where any expression may stand. */
  String of(Value value) {
    if (value.isConstant()) {
      return constant(value);
    } else if (value.op() == Op.ARGUMENT) {
      return declarations.argument(value.argument());
    }
    return isNested(value) ? definition(value) : nameOf(value);
  }

  /** A value as an operator's operand. */
  String term(Value value) {
    String text = of(value);
    return isNested(value) && hasOuterSpace(text) ? "(" + text + ")" : text;
  }

  String negation(Value condition) {
    if (!isNested(condition)) {
      return "!" + of(condition);
    }
    return switch (condition.op()) {
      case EQ -> infix(condition, "!=");
      case NE -> infix(condition, "==");
      case LT_U -> infix(condition, ">=");
      case LE_U -> infix(condition, ">");
      case LT_S -> signedInfix(condition, ">=");
      case LE_S -> signedInfix(condition, ">");
      default -> "!" + term(condition);
    };
  }

  private static boolean hasOuterSpace(String text) {
    int depth = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      depth += c == '(' ? 1 : c == ')' ? -1 : 0;
      if (c == ' ' && depth == 0) {
        return true;
      }
    }
    return false;
  }

  String signed(Value value) {
    Type type = value.type();
    if (value.isConstant() && Math.abs(type.signExtend(value.immediate()) / 2) < 1 << 29) {
      return (type == Type.I32 ? "" : "(" + signedName(type) + ")")
          + type.signExtend(value.immediate());
    }
    return type == Type.BOOL ? "-(int)" + term(value) : "(" + signedName(type) + ")" + term(value);
  }

  private static String signedName(Type type) {
    return type == Type.BOOL ? "int" : Declarations.typeName(type).substring(1);
  }

  /** Zeros, subnormals and -1. A 16-bit integer may hold a half. */
  private static boolean isFoldedLoosely(Value constant) {
    long bits = constant.immediate();
    float single = Float.intBitsToFloat((int) bits);
    double real = Double.longBitsToDouble(bits);
    return switch (constant.type()) {
      case I16 -> (bits & 0x7c00) == 0;
      case F32 -> single == -1 || Math.abs(single) < Float.MIN_NORMAL;
      case F64 -> real == -1 || Math.abs(real) < Double.MIN_NORMAL;
      default -> constant.type().bits() == 32 ? single == -1 : real == -1;
    };
  }

  private String constant(Value value) {
    long bits = value.immediate();
    String digits =
        bits >= 0 && bits < 1 << 16 ? Long.toString(bits) : "0x" + Long.toHexString(bits);
    float single = Float.intBitsToFloat((int) bits);
    double real = Double.longBitsToDouble(bits);

    if ((target.has(Target.Quirk.INVENTS_DOUBLES) && Math.abs(real) == 1)
        || (target.has(Target.Quirk.LOSES_ZERO_SIGN) && isFoldedLoosely(value))) {
      // The shift gives 0, but the driver's compiler does not know that.
      if (value.type() == Type.I16) {
        return "(ushort)(" + digits + "u | get_work_dim() >> 2)";
      } else if (value.type().bits() == 32) {
        return (value.type() == Type.F32 ? "as_float(" : "(") + digits + "u | get_work_dim() >> 2)";
      }
      String hidden = "(" + digits + "ul | get_work_dim() >> 2)";
      return value.type() == Type.F64 && target.has(Target.Feature.FP64)
          ? "as_double" + hidden
          : hidden;
    }
    return switch (value.type()) {
      case BOOL -> bits == 0 ? "false" : "true";
      case I32 -> digits + "u";
      case I64 -> digits + "ul";
      case F32 ->
          bits == 0 || (single >= Float.MIN_NORMAL && Float.isFinite(single))
              ? single + "f"
              : "as_float(" + digits + "u)";
      case F64 -> target.has(Target.Feature.FP64) ? "as_double(" + digits + "ul)" : digits + "ul";
      default -> "(" + Declarations.typeName(value.type()) + ")" + digits;
    };
  }

  /** The expression that computes a pure value. */
  String definition(Value value) {
    String routine = softwareRoutine(value);
    if (routine != null) {
      return call(declarations.function(routine), value);
    }
    return switch (value.op()) {
      case ADD -> isSmallNegative(value.operand(1)) ? decrement(value) : wrapping(value, "+");
      case SUB -> wrapping(value, "-");
      case MUL -> wrapping(value, "*");
      case AND -> wrapping(value, "&");
      case OR -> wrapping(value, "|");
      case XOR ->
          value.type() == Type.BOOL && value.operand(1).isConstant(1)
              ? "!" + term(value.operand(0))
              : wrapping(value, "^");
      case DIV_U -> wrapping(value, "/");
      case REM_U -> wrapping(value, "%");
      case DIV_S -> unsigned(value, "(" + signedInfix(value, "/") + ")");
      case REM_S -> unsigned(value, "(" + signedInfix(value, "%") + ")");
      case MUL_HI_U -> call("mul_hi", value);
      case MIN_U -> call("min", value);
      case MAX_U -> call("max", value);
      case MUL_HI_S -> signedCall("mul_hi", value);
      case MIN_S -> signedCall("min", value);
      case MAX_S -> signedCall("max", value);
      case POPCOUNT -> call("popcount", value);
      case LEADING_ZEROS -> call("clz", value);
      case SHL -> narrowed(value, term(value.operand(0)) + " << " + count(value));
      case SHR_U -> narrowed(value, term(value.operand(0)) + " >> " + count(value));
      case SHR_S -> unsigned(value, "(" + signed(value.operand(0)) + " >> " + count(value) + ")");
      case EQ, FEQ -> infix(value, "==");
      case NE -> infix(value, "!=");
      case LT_U, FLT -> infix(value, "<");
      case LE_U, FLE -> infix(value, "<=");
      case LT_S -> signedInfix(value, "<");
      case LE_S -> signedInfix(value, "<=");
      case FADD -> infix(value, "+");
      case FSUB -> infix(value, "-");
      case FMUL -> infix(value, "*");
      case FMA -> call("fma", value);
      case FNEG -> "-" + term(value.operand(0));
      case FABS -> call("fabs", value);
      case SELECT ->
          narrowed(
              value,
              term(value.operand(0))
                  + " ? "
                  + term(value.operand(1))
                  + " : "
                  + term(value.operand(2)));
      case ZERO_EXTEND -> unsigned(value, term(value.operand(0)));
      case TRUNCATE ->
          unsigned(
              value,
              value.type() == Type.BOOL
                  ? "(" + term(value.operand(0)) + " & 1)"
                  : term(value.operand(0)));
      case SIGN_EXTEND -> signExtension(value);
      case BITCAST -> bitcast(value);
      case JOIN -> "upsample(" + of(value.operand(1)) + ", " + of(value.operand(0)) + ")";
      case EXTRACT ->
          nameOf(value.operand(0))
              + (value.operand(0).detail() instanceof Detail.Assembly ? "_" : ".s")
              + value.immediate();
      case CALL -> libraryCall(value);
      case SUB_GROUP -> {
        declarations.useSubGroups();
        yield call(
            declarations.function(value.detail(Detail.SubGroupCall.class).function()), value);
      }
      case LOCAL_ID -> declarations.coordinate("local_id", value.immediate());
      case LOCAL_SIZE -> declarations.coordinate("local_size", value.immediate());
      case GROUP_ID -> declarations.coordinate("group_id", value.immediate());
      case GROUP_COUNT -> declarations.coordinate("num_groups", value.immediate());
      default -> throw new IllegalStateException("no pass has removed " + Printer.print(value));
    };
  }

  private String libraryCall(Value value) {
    String name = value.detail(Detail.Callee.class).name();
    if (RuntimeLibrary.needsNewerLanguage(name, target)) {
      declarations.useNewerLanguage();
    }
    return call(declarations.function(name), value);
  }

  /** An atomic sum that the device has, at a place that is already spelled. */
  String floatAtomic(Value atomic, String pointer) {
    declarations.useNewerLanguage();
    String space = Declarations.qualifierOf(atomic.access().space()).substring(2);
    String name = "f" + atomic.type().bits() + "_atomic_add_" + space;
    return declarations.function(name) + "(" + pointer + ", " + of(atomic.operand(1)) + ")";
  }

  /** The library's stand-in for an operation that the target lacks. */
  private @Nullable String softwareRoutine(Value value) {
    Type type = value.operands().isEmpty() ? Type.VOID : value.operand(0).type();
    return switch (value.op()) {
      case FADD, FSUB, FMUL, FNEG, FABS, FEQ, FLT, FLE ->
          isSoftDouble(type)
              ? "f64_" + value.op().name().substring(1).toLowerCase(Locale.ROOT)
              : null;
      case FMA ->
          isSoftDouble(type)
              ? "f64_fma"
              : type == Type.F32 && target.has(Target.Quirk.NO_FMA) ? "f32_fma" : null;
      case DIV_S, DIV_U, REM_S, REM_U -> {
        String name = value.op().name().toLowerCase(Locale.ROOT);
        yield type == Type.I64 && target.has(Target.Quirk.NO_LONG_DIVISION)
            ? name.charAt(4) + "64_" + name.substring(0, 3)
            : null;
      }
      default -> null;
    };
  }

  private boolean isSoftDouble(Type type) {
    return type == Type.F64 && !target.has(Target.Feature.FP64);
  }

  private String signExtension(Value value) {
    Value narrow = value.operand(0);
    if (value.type() == Type.I64
        && narrow.type() == Type.I32
        && target.has(Target.Quirk.LOSES_SIGN_EXTENSION)) {
      return unsigned(value, "upsample(" + signed(narrow) + " >> 31, " + of(narrow) + ")");
    }
    return unsigned(value, signed(narrow));
  }

  private String bitcast(Value value) {
    Type type = value.type();
    return call(
        "as_"
            + (type != Type.F64
                ? Declarations.typeName(type)
                : isSoftDouble(type) ? "ulong" : "double"),
        value);
  }

  private static boolean isSmallNegative(Value value) {
    long number = value.type().signExtend(value.immediate());
    return value.isConstant() && value.type().bits() >= 32 && number < 0 && number > -(1 << 16);
  }

  private String decrement(Value sum) {
    return term(sum.operand(0)) + " - " + -sum.type().signExtend(sum.operand(1).immediate()) + "u";
  }

  private String count(Value shift) {
    String count = term(shift.operand(1));
    return shift.type().bits() >= 32
        ? count
        : "(" + count + " & " + (shift.type().bits() - 1) + ")";
  }

  private String infix(Value value, String operator) {
    return term(value.operand(0)) + " " + operator + " " + term(value.operand(1));
  }

  private String signedInfix(Value value, String operator) {
    return signed(value.operand(0)) + " " + operator + " " + signed(value.operand(1));
  }

  /** C widens small integers to int, whose overflow is undefined. */
  private String wrapping(Value value, String operator) {
    boolean small = value.type() == Type.I8 || value.type() == Type.I16;
    return narrowed(value, (small ? "(uint)" : "") + infix(value, operator));
  }

  private static String narrowed(Value value, String text) {
    return value.type() == Type.I8 || value.type() == Type.I16
        ? unsigned(value, "(" + text + ")")
        : text;
  }

  private static String unsigned(Value value, String term) {
    return "(" + Declarations.typeName(value.type()) + ")" + term;
  }

  private String signedCall(String function, Value value) {
    return unsigned(
        value, function + "(" + signed(value.operand(0)) + ", " + signed(value.operand(1)) + ")");
  }

  private String call(String function, Value value) {
    return function + "(" + list(value.operands()) + ")";
  }

  String list(List<Value> values) {
    return values.stream().map(this::of).collect(Collectors.joining(", "));
  }
}
