package dev.caraway.translator.lower;

import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ptx.Operand;
import dev.caraway.translator.ptx.PtxFunction;
import dev.caraway.translator.ptx.PtxModule;
import dev.caraway.translator.ptx.PtxType;
import dev.caraway.translator.ptx.PtxVariable;
import dev.caraway.translator.ptx.StateSpace;
import dev.caraway.translator.ptx.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Spares a virtual call the load from its object's vtable. No program writes a vtable, so a pointer
 * that equals one of the module's tells the function. Any other pointer is still followed.
 */
final class VirtualCalls {
  private static final String VTABLE_PREFIX = "_ZTV";

  /** An object points past the offset and the type's description that its vtable starts with. */
  private static final int FIRST_SLOT = 16;

  /** More comparisons would cost as much as the load. */
  private static final int MAX_CLASSES = 6;

  private static final Set<String> PLAIN_LOAD = Set.of("global", "nc", "u64", "b64");

  private record Method(PtxVariable vtable, PtxFunction function) {}

  private final PtxModule module;

  /** The function's indirect calls, by the register that each goes through. */
  private final Map<Operand, CallOperands> calls = new HashMap<>();

  VirtualCalls(PtxModule module, PtxFunction function) {
    this.module = module;
    for (Statement.Instruction instruction : CallGraph.instructionsOf(function)) {
      if (instruction.opcode().equals("call")) {
        CallOperands call = CallOperands.of(instruction);
        calls.put(call.target(), call);
      }
    }
  }

  /** Lowers an instruction the usual way, after any comparisons that can stand in for it. */
  void lower(Site site, Runnable usual) {
    Statement.Instruction instruction = site.instruction();
    if (!instruction.opcode().equals("ld")
        || !PLAIN_LOAD.containsAll(instruction.modifiers())
        || site.operandCount() != 2
        || !(site.operand(1) instanceof Operand.Address address)
        || !(address.base() instanceof Operand.Register base)
        || base.variable().size() != Long.BYTES) {
      usual.run();
      return;
    }
    List<Method> methods = methodsAt(site.operand(0), FIRST_SLOT + address.offset());
    if (methods.isEmpty() || methods.size() > MAX_CLASSES) {
      usual.run();
      return;
    }
    Builder builder = site.builder();
    FunctionBody body = FunctionBody.of(site);
    Value pointer = site.read(base, PtxType.U64);
    Block after = builder.graph().newBlock();
    for (Method method : methods) {
      Value slots = builder.op(Op.ADD, body.frame().addressOf(method.vtable, site), FIRST_SLOT);
      Block other = builder.graph().newBlock();
      builder.jumpIf(builder.op(Op.NE, pointer, slots), other);
      site.write(
          0, PtxType.U64, builder.i64(body.linker().data().addressOf(method.function.name())));
      builder.jump(after);
      builder.moveTo(other);
    }
    usual.run();
    builder.jump(after);
    builder.moveTo(after);
  }

  /** What vtables hold at an offset, if a call through the register could go there. */
  private List<Method> methodsAt(Operand register, long offset) {
    CallOperands call = calls.get(register);
    List<Method> methods = new ArrayList<>();
    if (call == null) {
      return methods;
    }
    for (PtxVariable variable : module.variables()) {
      PtxModule.Initializer initializer = module.initializers().get(variable);
      if (initializer == null
          || variable.space() != StateSpace.GLOBAL
          || !variable.name().startsWith(VTABLE_PREFIX)) {
        continue;
      }
      for (PtxModule.Reference slot : initializer.references()) {
        if (slot.offset() == offset
            && slot.size() == Long.BYTES
            && slot.target() instanceof Operand.FunctionName name) {
          PtxFunction function = module.functions().get(name.name());
          if (function != null && call.fits(function)) {
            methods.add(new Method(variable, function));
          }
        }
      }
    }
    return methods;
  }
}
