package dev.caraway.translator.lower;

import dev.caraway.translator.ptx.Operand;
import dev.caraway.translator.ptx.PtxFunction;
import dev.caraway.translator.ptx.PtxModule;
import dev.caraway.translator.ptx.PtxVariable;
import dev.caraway.translator.ptx.StateSpace;
import dev.caraway.translator.ptx.Statement;
import dev.caraway.translator.symbol.SourceName;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the string literals that the calls of one function pass as their first argument. */
final class LiteralFormats {
  private static final int MAX_COPIES = 8;
  private static final int MAX_LENGTH = 1024;

  private final PtxModule module;
  private final Map<PtxVariable, Statement.Instruction> writers = new HashMap<>();
  private final Set<PtxVariable> rewritten = new HashSet<>();

  LiteralFormats(PtxModule module, PtxFunction function) {
    this.module = module;
    rewritten.addAll(function.parameters());
    for (Statement.Instruction instruction : CallGraph.instructionsOf(function)) {
      if (!instruction.operands().isEmpty()) {
        noteWrite(instruction.operands().get(0), instruction);
      }
    }
  }

  private void noteWrite(Operand operand, Statement.Instruction instruction) {
    if (operand instanceof Operand.Vector vector) {
      vector.elements().forEach(element -> noteWrite(element, instruction));
    } else if (operand instanceof Operand.Group group) {
      group.elements().forEach(element -> noteWrite(element, instruction));
    } else if (operand instanceof Operand.Address address
        && address.base() instanceof Operand.Symbol) {
      noteWrite(address.base(), instruction);
    } else {
      PtxVariable variable = variableOf(operand);
      if (variable != null && writers.put(variable, instruction) != null) {
        rewritten.add(variable);
      }
    }
  }

  /**
   * The text, one character for each byte, if the argument can only be a copy of a literal's
   * address.
   */
  @Nullable String of(Statement.Instruction call) {
    Operand source = CallOperands.of(call).arguments().get(0);
    for (int copies = 0; copies < MAX_COPIES; copies++) {
      PtxVariable variable = variableOf(source);
      if (variable == null || rewritten.contains(variable)) {
        return null;
      } else if (SourceName.isCompilerMade(variable.name())
          && variable.space() == StateSpace.GLOBAL) {
        return textOf(variable);
      }
      Statement.Instruction writer = writers.get(variable);
      if (writer == null
          || !writer.mnemonic().matches("(mov|cvta\\.global|st\\.param)\\.[bu]64")
          || (variable.space() != StateSpace.REG && variable.space() != StateSpace.PARAM)) {
        return null;
      }
      source = writer.operands().get(1);
    }
    return null;
  }

  private @Nullable String textOf(PtxVariable literal) {
    PtxModule.Initializer initializer = module.initializers().get(literal);
    if (initializer == null || !initializer.references().isEmpty() || literal.size() > MAX_LENGTH) {
      return null;
    }
    String text = StandardCharsets.ISO_8859_1.decode(initializer.bytes().duplicate()) + "\0";
    return text.substring(0, text.indexOf('\0'));
  }

  private static @Nullable PtxVariable variableOf(Operand operand) {
    if (operand instanceof Operand.Register register) {
      return register.variable();
    }
    return operand instanceof Operand.Symbol symbol && symbol.offset() == 0
        ? symbol.variable()
        : null;
  }
}
