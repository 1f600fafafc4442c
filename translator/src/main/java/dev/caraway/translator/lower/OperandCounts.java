package dev.caraway.translator.lower;

import dev.caraway.translator.ptx.PtxModule;
import dev.caraway.translator.ptx.Statement;
import java.util.HashSet;
import java.util.Set;

/**
 * Finds instructions with too few or too many operands when a module is loaded, not at a launch.
 */
public final class OperandCounts {
  /** Later architectures give some instructions more operands. */
  private static final int LAST_ARCHITECTURE = 90;

  private OperandCounts() {}

  public static void check(PtxModule module) {
    if (module.architecture() > LAST_ARCHITECTURE) {
      return;
    }
    Set<String> checked = new HashSet<>();
    module
        .functions()
        .forEach(
            (name, function) -> {
              if (function.body() != null && function.name().equals(name)) {
                for (Statement statement : function.body()) {
                  if (statement instanceof Statement.Instruction instruction
                      && checked.add(
                          instruction.mnemonic() + " " + instruction.operands().size())) {
                    InstructionSet.table().lookUp(instruction);
                  }
                }
              }
            });
  }
}
