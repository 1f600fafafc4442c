package dev.caraway.translator.lower;

import dev.caraway.translator.TranslationException;
import dev.caraway.translator.abi.Anchor;
import dev.caraway.translator.abi.Argument;
import dev.caraway.translator.abi.ModuleData;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Space;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;
import dev.caraway.translator.ptx.Operand;
import dev.caraway.translator.ptx.PtxFunction;
import dev.caraway.translator.ptx.PtxType;
import dev.caraway.translator.ptx.PtxVariable;
import dev.caraway.translator.ptx.StateSpace;
import dev.caraway.translator.ptx.Statement;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;

/** Where the variables and parameters that one copy of a function names are kept. */
final class Frame {
  private static final Map<String, Anchor> RUNTIME_MEMORY =
      Map.of("__caraway_print", Anchor.PRINT_BUFFER, "__caraway_heap", Anchor.HEAP);

  private final Linker linker;
  private final Builder builder;
  private final PtxFunction function;
  private final ParameterWords words;

  /** Local variables, and the parameters whose address is taken. */
  private final Set<PtxVariable> inMemory = new LinkedHashSet<>();

  private final Map<PtxVariable, Variable> stackAddresses = new HashMap<>();
  private final Variable stackOnEntry = new Variable(Type.I32);
  private boolean usesStack;

  Frame(Linker linker, PtxFunction function) {
    this.linker = linker;
    this.function = function;
    builder = linker.builder();
    words = new ParameterWords(builder);
  }

  /** Builds the function's prologue. */
  void open() {
    boolean recursive = linker.callGraph().isRecursive(function);
    for (Statement.Instruction instruction : CallGraph.instructionsOf(function)) {
      usesStack |= instruction.opcode().equals("alloca");
      instruction.operands().forEach(this::note);
    }
    usesStack |= recursive && !inMemory.isEmpty();
    if (usesStack) {
      builder.set(stackOnEntry, builder.get(linker.stack().used()));
    }
    if (recursive) {
      for (PtxVariable variable : inMemory) {
        stackAddresses.put(
            variable,
            builder.variable(linker.stack().push(builder.i64(variable.size()), variable.align())));
      }
    }
  }

  void close() {
    if (usesStack) {
      builder.set(linker.stack().used(), builder.get(stackOnEntry));
    }
  }

  private void note(Operand operand) {
    Operand named = operand instanceof Operand.Address address ? address.base() : operand;
    if (named instanceof Operand.Symbol symbol) {
      StateSpace space = symbol.variable().space();
      boolean addressTaken =
          operand instanceof Operand.Symbol && !isKernelParameter(symbol.variable());
      if (space == StateSpace.LOCAL || (space == StateSpace.PARAM && addressTaken)) {
        inMemory.add(symbol.variable());
      }
    }
  }

  boolean isKernelParameter(PtxVariable variable) {
    return function.kernel()
        && variable.space() == StateSpace.PARAM
        && function.parameters().contains(variable);
  }

  Value readParameter(PtxVariable parameter, long offset, Type type) {
    return inMemory.contains(parameter)
        ? builder.load(Space.Cuda.LOCAL, type, builder.op(Op.ADD, localAddress(parameter), offset))
        : words.read(parameter, offset, type);
  }

  void writeParameter(PtxVariable parameter, long offset, Value value) {
    if (inMemory.contains(parameter)) {
      builder.store(Space.Cuda.LOCAL, builder.op(Op.ADD, localAddress(parameter), offset), value);
    } else {
      words.write(parameter, offset, value);
    }
  }

  /** The space that holds a variable. Constants and a kernel's parameters are global memory. */
  Space.Cuda spaceOf(PtxVariable variable) {
    return switch (variable.space()) {
      case SHARED -> Space.Cuda.SHARED;
      case GLOBAL, CONST -> Space.Cuda.GLOBAL;
      case REG, LOCAL, PARAM -> isKernelParameter(variable) ? Space.Cuda.GLOBAL : Space.Cuda.LOCAL;
    };
  }

  /** A variable's address in its own space. */
  Value addressOf(PtxVariable variable, Site site) {
    if (isKernelParameter(variable)) {
      int offset =
          linker.signature().params().get(function.parameters().indexOf(variable)).offset();
      return builder.op(Op.ADD, pointerOf(Anchor.PARAMETER_BLOCK), offset);
    }
    return switch (spaceOf(variable)) {
      case LOCAL -> localAddress(variable);
      case SHARED ->
          storage(
              variable,
              Space.Cuda.SHARED,
              variable.external() ? 0 : variable.size(),
              variable.align());
      case GLOBAL, GENERIC -> globalAddress(variable, site);
    };
  }

  private Value globalAddress(PtxVariable variable, Site site) {
    Anchor runtime = RUNTIME_MEMORY.get(variable.name());
    if (variable.external() && runtime != null) {
      return pointerOf(runtime);
    } else if (variable.type() == PtxType.OPAQUE) {
      throw site.unsupported("with the texture or surface reference " + variable.name());
    } else if (!linker.data().holds(variable)) {
      throw TranslationException.unsupported(
          site.instruction().position(),
          "the variable " + variable.name() + " is used but not defined in the module");
    }
    ModuleData data = linker.data();
    OptionalLong slot = data.slotOf(variable);
    if (slot.isPresent()) {
      return builder
          .load(
              new Detail.Access(Space.Cuda.GLOBAL, Type.I64, 1, Detail.Ordering.READ_ONLY, null),
              builder.op(Op.ADD, pointerOf(Anchor.MODULE_DATA), slot.getAsLong()))
          .get(0);
    }
    long distance = data.distanceOf(variable);
    return data.isNamed(variable)
        ? builder
            .graph()
            .base(
                new Detail.ModuleVariable(
                    distance, data.offsetOf(variable), ModuleData.reach(variable.size())))
        : builder.op(Op.ADD, pointerOf(Anchor.MODULE_DATA), distance);
  }

  private Value localAddress(PtxVariable variable) {
    Variable onStack = stackAddresses.get(variable);
    if (onStack != null) {
      return builder.get(onStack);
    }
    return storage(
        variable, Space.Cuda.LOCAL, (variable.size() + 3) & -4, Math.max(4, variable.align()));
  }

  private Value storage(PtxVariable variable, Space.Cuda space, long size, int align) {
    return builder.emit(
        Op.ADDRESS,
        Type.I32,
        List.of(),
        0,
        new Detail.Storage(variable.id(), variable.name(), space, size, align));
  }

  private Value pointerOf(Anchor anchor) {
    return builder.argument(Argument.of(Argument.Kind.ANCHOR_POINTER, anchor));
  }
}
