package dev.caraway.translator.lower;

import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ptx.Operand;
import dev.caraway.translator.ptx.PtxType;
import java.util.List;

/** The scalar video instructions, which compute exactly on selected parts and then narrow. */
final class VideoInstructions {
  /** A byte, a half or the whole of a register. */
  private record Part(Operand register, int position, int length) {}

  private static final String TYPES = " s32|u32 s32|u32 s32|u32";
  static final String RELATIONS = " eq|ne|lt|le|gt|ge";

  private VideoInstructions() {}

  static void addTo(InstructionTable table) {
    for (String name : List.of("add", "sub", "absdiff", "min", "max")) {
      table.add(
          "v" + name + TYPES + " sat? add|min|max?",
          3,
          4,
          site -> finish(site, combine(site.builder(), name, source(site, 1), source(site, 2))));
    }
    for (String opcode : List.of("vshl", "vshr")) {
      table.add(
          opcode + " s32|u32 s32|u32 u32 sat? clamp|wrap add|min|max?",
          3,
          4,
          VideoInstructions::shift);
    }
    table.add("vmad" + TYPES + " po? sat? shr7|shr15?", 4, VideoInstructions::multiplyAdd);
    table.add("vset s32|u32 s32|u32" + RELATIONS + " add|min|max?", 3, 4, VideoInstructions::set);
  }

  /** An operation on extended values, by its name without the {@code v}. */
  static Value combine(Builder builder, String name, Value a, Value b) {
    return switch (name) {
      case "add" -> builder.op(Op.ADD, a, b);
      case "sub" -> builder.op(Op.SUB, a, b);
      case "absdiff" -> Integers.absolute(builder, builder.op(Op.SUB, a, b));
      case "min" -> builder.op(Op.MIN_S, a, b);
      case "max" -> builder.op(Op.MAX_S, a, b);
      case "avrg" -> {
        // Halves round away from zero.
        Value sum = builder.op(Op.ADD, a, b);
        Value bias = Integers.flag(builder, builder.op(Op.LT_S, sum, 0), sum.type());
        yield builder.op(Op.SHR_S, builder.op(Op.SUB, builder.op(Op.ADD, sum, 1), bias), 1);
      }
      default -> throw new IllegalArgumentException(name);
    };
  }

  /** 1 where extended values are in the instruction's relation, otherwise 0. */
  static Value compare(Site site, Value a, Value b) {
    String relation = site.choice("eq", "ne", "lt", "le", "gt", "ge");
    Builder builder = site.builder();
    return Integers.flag(builder, Integers.compare(builder, relation, a, b, true), a.type());
  }

  private static void set(Site site) {
    Value a = extend(site, site.operand(1), site.type(0).isSigned());
    Value b = extend(site, site.operand(2), site.type(1).isSigned());
    finish(site, compare(site, a, b), false);
  }

  private static void shift(Site site) {
    Builder builder = site.builder();
    Value value = source(site, 1);
    Value count = builder.low(source(site, 2));
    count = site.has("clamp") ? builder.op(Op.MIN_U, count, 32) : builder.op(Op.AND, count, 31);
    if (site.instruction().opcode().equals("vshr")) {
      finish(site, builder.op(Op.SHR_S, value, count));
      return;
    }
    // The intermediate result has 34 bits.
    finish(site, Integers.field(builder, builder.op(Op.SHL, value, count), 0, 34, true));
  }

  private static void multiplyAdd(Site site) {
    Builder builder = site.builder();
    boolean negateProduct = isNegated(site, 1) != isNegated(site, 2);
    boolean signed =
        site.type(1).isSigned() || site.type(2).isSigned() || negateProduct || isNegated(site, 3);
    Value product = builder.op(Op.MUL, factor(site, 1), factor(site, 2));
    Value addend = extend(site, withoutSign(site, 3), true);
    Value sum =
        builder.op(
            isNegated(site, 3) ? Op.SUB : Op.ADD,
            negateProduct ? Integers.negate(builder, product) : product,
            addend);
    sum = builder.op(Op.ADD, sum, site.has("po") ? 1 : 0);
    int scale = site.has("shr7") ? 7 : site.has("shr15") ? 15 : 0;
    sum = builder.op(signed ? Op.SHR_S : Op.SHR_U, sum, scale);
    site.write(builder.low(site.has("sat") ? Integers.clamp(builder, sum, 32, signed) : sum));
  }

  /** NVIDIA's code takes a whole word as signed, whatever its type. */
  private static Value factor(Site site, int index) {
    Operand operand = withoutSign(site, index);
    return extend(site, operand, site.type(index).isSigned() || part(site, operand).length() == 32);
  }

  private static void finish(Site site, Value exact) {
    finish(site, exact, site.type().isSigned());
  }

  /**
   * Saturates, combines with the last operand, or merges into it. Where saturation meets either of
   * the others, NVIDIA's results follow neither PTX's description nor any rule that we know.
   */
  private static void finish(Site site, Value exact, boolean signed) {
    Builder builder = site.builder();
    Part result = part(site, site.operand(0));
    if (site.has("sat") && site.operandCount() == 4) {
      throw site.unsupported("with a fourth operand");
    }
    Value value = site.has("sat") ? Integers.clamp(builder, exact, 32, signed) : exact;
    if (site.has("add") || site.has("min") || site.has("max")) {
      Op least = signed ? Op.MIN_S : Op.MIN_U;
      Op greatest = signed ? Op.MAX_S : Op.MAX_U;
      Op secondary = site.has("add") ? Op.ADD : site.has("min") ? least : greatest;
      value = builder.op(secondary, value, extend(site, site.operand(3), signed));
    }
    value = builder.low(value);
    if (result.length() < 32) {
      value = Integers.insert(builder, site.read(3), value, result.position(), result.length());
    }
    site.write(result.register(), PtxType.B32, value);
  }

  private static boolean isNegated(Site site, int index) {
    return site.operand(index) instanceof Operand.Negated;
  }

  private static Operand withoutSign(Site site, int index) {
    boolean allowed = site.instruction().opcode().equals("vmad");
    return allowed && site.operand(index) instanceof Operand.Negated negated
        ? negated.operand()
        : site.operand(index);
  }

  private static Value source(Site site, int index) {
    return extend(site, withoutSign(site, index), site.type(index).isSigned());
  }

  private static Value extend(Site site, Operand operand, boolean signed) {
    Builder builder = site.builder();
    Part part = part(site, operand);
    Value word = site.read(part.register(), PtxType.B32);
    return builder.resize(
        Integers.field(builder, word, part.position(), part.length(), signed), Type.I64, signed);
  }

  private static Part part(Site site, Operand operand) {
    if (!(operand instanceof Operand.Selected selected)) {
      return new Part(operand, 0, 32);
    }
    String selector = selected.selector();
    if (!selector.matches("b[0-3]|h[01]")) {
      throw site.malformed("cannot select ." + selector);
    }
    int length = selector.startsWith("b") ? 8 : 16;
    return new Part(selected.register(), (selector.charAt(1) - '0') * length, length);
  }
}
