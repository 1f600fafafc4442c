package dev.caraway.translator.lower;

import dev.caraway.translator.TranslationException;
import dev.caraway.translator.ptx.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Instruction forms by opcode. An instruction that matches no form is refused. */
public final class InstructionTable {
  private final Map<String, List<Form>> forms = new TreeMap<>();

  InstructionTable() {}

  Form add(String pattern, int operands, Consumer<Site> lowering) {
    return add(pattern, operands, operands, lowering);
  }

  Form add(String pattern, int minOperands, int maxOperands, Consumer<Site> lowering) {
    Form form = new Form(pattern, minOperands, maxOperands, lowering);
    forms.computeIfAbsent(form.opcode(), opcode -> new ArrayList<>()).add(form);
    return form;
  }

  public List<Form> forms() {
    return forms.values().stream().flatMap(List::stream).toList();
  }

  Form find(Statement.Instruction instruction) {
    Form form = lookUp(instruction);
    if (form == null) {
      throw TranslationException.unsupported(
          instruction.position(), Refusals.describe(instruction));
    }
    return form;
  }

  /** The first form that fits. It is an error if only the number of operands does not. */
  @Nullable Form lookUp(Statement.Instruction instruction) {
    boolean known = false;
    int operands = instruction.operands().size();
    for (Form form : forms.getOrDefault(instruction.opcode(), List.of())) {
      if (form.matches(instruction.modifiers())) {
        if (form.takes(operands)) {
          return form;
        }
        known = true;
      }
    }
    if (known) {
      throw TranslationException.malformed(
          instruction.ptxPosition(),
          instruction.mnemonic() + " does not take " + operands + " operands");
    }
    return null;
  }
}
