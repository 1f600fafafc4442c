package dev.caraway.translator.lower;

import dev.caraway.translator.TranslationException;
import dev.caraway.translator.ptx.Operand;
import dev.caraway.translator.ptx.PtxFunction;
import dev.caraway.translator.ptx.PtxVariable;
import dev.caraway.translator.ptx.Statement;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** The operands of a {@code call}, by role. */
record CallOperands(
    List<Operand> results, Operand target, List<Operand> arguments, List<String> candidates) {
  static CallOperands of(Statement.Instruction call) {
    Deque<Operand> rest = new ArrayDeque<>(call.operands());
    List<Operand> results = takeGroup(rest);
    Operand target = rest.poll();
    List<Operand> arguments = takeGroup(rest);
    List<String> candidates = List.of();
    if (rest.peek() instanceof Operand.CallTargets targets) {
      candidates = targets.names();
      rest.pop();
    } else if (rest.peek() instanceof Operand.Symbol) {
      // A table of functions, all of which count as having their address taken.
      rest.pop();
    }
    if (!rest.isEmpty()
        || !(target instanceof Operand.FunctionName || target instanceof Operand.Register)) {
      throw TranslationException.malformed(
          call.ptxPosition(), "expected call (results), function, (arguments)");
    }
    return new CallOperands(results, target, arguments, candidates);
  }

  private static List<Operand> takeGroup(Deque<Operand> rest) {
    if (rest.peek() instanceof Operand.Group group) {
      rest.pop();
      return group.elements();
    }
    return List.of();
  }

  boolean fits(PtxFunction callee) {
    return fit(arguments, callee.parameters()) && fit(results, callee.results());
  }

  private static boolean fit(List<Operand> operands, List<PtxVariable> declared) {
    if (operands.size() != declared.size()) {
      return false;
    }
    for (int i = 0; i < operands.size(); i++) {
      int words = ParameterWords.count(declared.get(i));
      if ((operands.get(i) instanceof Operand.Symbol symbol
              && ParameterWords.count(symbol.variable()) != words)
          || (operands.get(i) instanceof Operand.Register register
              && ParameterWords.count(register.variable()) != words)) {
        return false;
      }
    }
    return true;
  }
}
