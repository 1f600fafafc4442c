package dev.caraway.translator.lower;

import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;
import dev.caraway.translator.ptx.Operand;
import dev.caraway.translator.ptx.PtxType;
import dev.caraway.translator.ptx.PtxVariable;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Passes an instruction through to a driver that takes inline PTX. */
final class NativeInstruction {
  private final Site site;
  private final Builder builder;
  private final List<PtxVariable> results = new ArrayList<>();
  private final List<Value> inputs = new ArrayList<>();
  private final StringBuilder before = new StringBuilder();
  private final StringBuilder after = new StringBuilder();

  private NativeInstruction(Site site) {
    this.site = site;
    builder = site.builder();
  }

  static boolean accepts(Site site) {
    return site.instruction().operands().stream().allMatch(NativeInstruction::accepts);
  }

  private static boolean accepts(Operand operand) {
    if (operand instanceof Operand.Register register) {
      return register.variable().type().bits() != 8;
    } else if (operand instanceof Operand.Vector vector) {
      return vector.elements().stream().allMatch(NativeInstruction::accepts);
    } else if (operand instanceof Operand.Pair pair) {
      return accepts(pair.first()) && accepts(pair.second());
    } else if (operand instanceof Operand.Not not) {
      return accepts(not.predicate());
    }
    return operand instanceof Operand.IntegerLiteral
        || operand instanceof Operand.FloatLiteral
        || operand instanceof Operand.Sink;
  }

  /**
   * Lowers an instruction that writes its first operand.
   *
   * @param portable its lowering for other targets, run only for the errors that it reports
   */
  static void lower(Site site, Op op, Consumer<Site> portable) {
    portable.accept(
        new Site(
            site.instruction(),
            new Builder(new Graph(site.builder().position())),
            site.scope(),
            site.target()));
    new NativeInstruction(site).lower(op);
  }

  private void lower(Op op) {
    StringJoiner operands = new StringJoiner(", ");
    for (int i = 0; i < site.operandCount(); i++) {
      operands.add(spell(site.operand(i), i == 0));
    }
    String text = site.instruction().mnemonic() + " " + operands + ";";
    List<Type> types =
        results.stream()
            .map(result -> result.type() == PtxType.PRED ? Type.I32 : Site.typeOf(result.type()))
            .toList();
    List<Value> values =
        builder.assembly(
            op, before.isEmpty() ? text : "{ " + before + text + after + " }", types, inputs);
    for (int i = 0; i < values.size(); i++) {
      Variable register = site.scope().register(results.get(i));
      builder.set(
          register,
          register.type() == Type.BOOL ? builder.op(Op.NE, values.get(i), 0) : values.get(i));
    }
  }

  private String spell(Operand operand, boolean written) {
    if (operand instanceof Operand.Register register) {
      return spell(register.variable(), written);
    } else if (operand instanceof Operand.Vector vector) {
      return vector.elements().stream()
          .map(element -> spell(element, written))
          .collect(Collectors.joining(", ", "{", "}"));
    } else if (operand instanceof Operand.Pair pair) {
      return spell(pair.first(), written) + "|" + spell(pair.second(), written);
    } else if (operand instanceof Operand.Not not) {
      return "!" + spell(not.predicate(), written);
    } else if (operand instanceof Operand.IntegerLiteral literal) {
      return Long.toString(literal.value());
    } else if (operand instanceof Operand.FloatLiteral literal) {
      return literal.single()
          ? "0f" + HexFormat.of().toHexDigits((int) literal.bits())
          : "0d" + HexFormat.of().toHexDigits(literal.bits());
    }
    return "_";
  }

  private String spell(PtxVariable register, boolean written) {
    int index = results.size() + inputs.size();
    boolean predicate = register.type() == PtxType.PRED;
    if (written) {
      results.add(register);
    } else {
      Value value = builder.get(site.scope().register(register));
      inputs.add(predicate ? builder.resize(value, Type.I32, false) : value);
    }
    if (!predicate) {
      return "%" + index;
    }
    // Inline assembly has no predicate operands, so they travel as integers.
    String name = "p" + index;
    before.append(".reg .pred ").append(name).append("; ");
    if (written) {
      after.append(" selp.u32 %").append(index).append(", 1, 0, ").append(name).append(';');
    } else {
      before.append("setp.ne.u32 ").append(name).append(", %").append(index).append(", 0; ");
    }
    return name;
  }
}
