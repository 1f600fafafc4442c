package dev.caraway.translator.lower;

import static java.util.Objects.requireNonNull;

import dev.caraway.translator.Position;
import dev.caraway.translator.TranslationException;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Op;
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
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One copy of a function in the kernel's graph: its registers, labels and blocks. */
final class FunctionBody implements Scope {
  private final Linker linker;
  private final Builder builder;
  private final PtxFunction function;
  private final @Nullable Position fixedPosition;
  private final Frame frame;
  private final VirtualCalls virtualCalls;
  private final Map<PtxVariable, Variable> registers = new HashMap<>();
  private final Map<Integer, Block> labels = new HashMap<>();
  private final Variable carry = new Variable(Type.BOOL);
  private final List<Variable> inputs;
  private final List<Variable> outputs;
  private final Block entry;
  private final Block exit;
  private @Nullable Block continuation;

  FunctionBody(Linker linker, PtxFunction function, @Nullable Position fixedPosition) {
    this.linker = linker;
    this.function = function;
    this.fixedPosition = fixedPosition;
    builder = linker.builder();
    frame = new Frame(linker, function);
    virtualCalls = new VirtualCalls(linker.module(), function);
    inputs = wordsFor(function.kernel() ? List.of() : function.parameters());
    outputs = wordsFor(function.results());
    entry = builder.graph().newBlock();
    exit = builder.graph().newBlock();
  }

  static FunctionBody of(Site site) {
    return (FunctionBody) site.scope();
  }

  private static List<Variable> wordsFor(List<PtxVariable> parameters) {
    int count = parameters.stream().mapToInt(ParameterWords::count).sum();
    return Stream.generate(() -> new Variable(Type.I32)).limit(count).toList();
  }

  Linker linker() {
    return linker;
  }

  PtxFunction function() {
    return function;
  }

  Frame frame() {
    return frame;
  }

  Block entry() {
    return entry;
  }

  /** Where {@code ret} goes. It stays open unless the function has one place to return to. */
  Block exit() {
    return exit;
  }

  List<Variable> inputs() {
    return inputs;
  }

  List<Variable> outputs() {
    return outputs;
  }

  Block label(int id) {
    return labels.computeIfAbsent(id, unused -> builder.graph().newBlock());
  }

  /** Builds the caller's jump into the function. */
  void enter(List<Value> arguments) {
    for (int i = 0; i < inputs.size(); i++) {
      builder.set(inputs.get(i), arguments.get(i));
    }
    builder.jump(entry);
  }

  void returnTo(Block block) {
    continuation = block;
  }

  List<Value> results() {
    return outputs.stream().map(builder::get).toList();
  }

  void lower() {
    builder.moveTo(entry);
    builder.setPosition(Objects.requireNonNullElse(fixedPosition, function.position()));
    frame.open();
    if (!function.kernel()) {
      Iterator<Variable> input = inputs.iterator();
      for (PtxVariable parameter : function.parameters()) {
        writeWords(
            parameter,
            Stream.generate(input::next)
                .limit(ParameterWords.count(parameter))
                .map(builder::get)
                .toList());
      }
    }
    for (Statement statement : requireNonNull(function.body())) {
      if (statement instanceof Statement.Label label) {
        fallInto(label(label.id()));
      } else {
        lowerOrSkip((Statement.Instruction) statement);
      }
    }
    fallInto(exit);
    Iterator<Variable> output = outputs.iterator();
    for (PtxVariable result : function.results()) {
      readWords(result).forEach(word -> builder.set(output.next(), word));
    }
    frame.close();
    if (continuation != null) {
      builder.jump(continuation);
    }
  }

  private void lowerOrSkip(Statement.Instruction instruction) {
    try {
      lower(instruction);
    } catch (TranslationException refusal) {
      if (!linker.checksOnly() || refusal.reason() != TranslationException.Reason.UNSUPPORTED) {
        throw refusal;
      }
    }
  }

  private void fallInto(Block next) {
    if (!builder.block().isEnded()) {
      builder.jump(next);
    }
    builder.moveTo(next);
  }

  private void lower(Statement.Instruction instruction) {
    // A check starts a block that nothing leads to, so the code before it can be collected.
    if (builder.block().isEnded() || linker.checksOnly()) {
      builder.moveTo(builder.graph().newBlock());
    }
    builder.setPosition(Objects.requireNonNullElse(fixedPosition, instruction.position()));
    Form form = InstructionSet.table().find(instruction);
    Site site = new Site(instruction, builder, this, linker.target());
    Operand guard = instruction.guard();
    if (guard == null) {
      virtualCalls.lower(site, () -> form.lower(site, linker.passThrough()));
      return;
    }
    Block guarded = builder.graph().newBlock();
    Block after = builder.graph().newBlock();
    builder.branch(site.read(guard, PtxType.PRED), guarded, after);
    builder.moveTo(guarded);
    form.lower(site, linker.passThrough());
    fallInto(after);
  }

  /** The whole of a parameter or register, as I32 words. */
  List<Value> readWords(PtxVariable variable) {
    if (variable.space() == StateSpace.REG) {
      return builder.words(builder.get(register(variable)));
    }
    return IntStream.range(0, ParameterWords.count(variable))
        .mapToObj(i -> frame.readParameter(variable, 4L * i, Type.I32))
        .toList();
  }

  void writeWords(PtxVariable variable, List<Value> words) {
    if (variable.space() == StateSpace.REG) {
      Variable register = register(variable);
      builder.set(register, ParameterWords.assemble(builder, words, register.type()));
      return;
    }
    for (int i = 0; i < words.size(); i++) {
      frame.writeParameter(variable, 4L * i, words.get(i));
    }
  }

  @Override
  public Variable register(PtxVariable register) {
    if (register.type() == PtxType.B128) {
      throw TranslationException.unsupported(
          register.position(), "128-bit registers are not supported");
    }
    return registers.computeIfAbsent(
        register, declared -> new Variable(Site.typeOf(declared.type())));
  }

  @Override
  public Variable carry() {
    return carry;
  }

  @Override
  public Value evaluate(Operand operand, Site site) {
    if (operand instanceof Operand.Special special) {
      return SpecialRegisters.read(special.name(), site);
    } else if (operand instanceof Operand.Symbol symbol) {
      return builder.op(Op.ADD, frame.addressOf(symbol.variable(), site), symbol.offset());
    } else if (operand instanceof Operand.FunctionName name) {
      return builder.i64(linker.data().addressOf(name.name()));
    }
    throw site.malformed("needs a register or a constant");
  }
}
