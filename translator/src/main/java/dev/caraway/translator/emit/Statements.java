package dev.caraway.translator.emit;

import static java.util.Objects.requireNonNull;

import dev.caraway.translator.Cancellation;
import dev.caraway.translator.abi.Argument;
import dev.caraway.translator.analysis.Uses;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Space;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Spells the instructions of blocks, and the copies that stand for phis. */
final class Statements {
  static final String BARRIER = "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);";

  private final Declarations declarations;
  private final Expressions expressions;
  private final Fences fences;
  private final Lookups lookups;
  private final Uses uses;

  /**
   * The variables, by type. Only those of the entry are declared where they are set: clang sends a
   * jump out of a variable's scope through shared clean-up code, which costs registers and time.
   */
  private final Map<String, Set<String>> variables = new TreeMap<>();

  Statements(Declarations declarations, Graph graph, List<Block> blocks) {
    this.declarations = declarations;
    fences = new Fences(declarations);
    uses = new Uses(graph);
    expressions = new Expressions(declarations, blocks, uses);
    lookups = new Lookups(declarations, expressions);
    blocks.forEach(
        block ->
            block
                .phis()
                .forEach(
                    phi -> declare(Declarations.typeName(phi.type()), Expressions.nameOf(phi))));
  }

  Map<String, Set<String>> variables() {
    return variables;
  }

  private void declare(String type, String name) {
    variables.computeIfAbsent(type, unused -> new LinkedHashSet<>()).add(name);
  }

  String condition(Block block, boolean holds) {
    Value condition = block.terminator().operand(0);
    return holds ? expressions.of(condition) : expressions.negation(condition);
  }

  /** Everything but the terminator. */
  List<String> of(Block block) {
    List<String> lines = new ArrayList<>();
    for (Value value : block.instructions()) {
      Cancellation.check();
      if (value.isLookup()) {
        lines.addAll(lookups.statements(value, this::declare));
      } else if (!value.op().endsBlock() && !expressions.isNested(value)) {
        lines.add(statement(value));
      }
    }
    return lines;
  }

  /** The phis of a block take their values at once, so one that another reads goes by a copy. */
  List<String> onEdge(Block from, Block to) {
    int edge = to.phis().isEmpty() ? 0 : to.edgeFrom(from);
    List<String> saves = new ArrayList<>();
    List<String> copies = new ArrayList<>();
    Set<Value> overwritten = new HashSet<>();
    for (Value phi : to.phis()) {
      Value source = phi.operand(edge);
      String text = expressions.of(source);
      if (overwritten.contains(source)) {
        String temporary = Expressions.nameOf(phi) + "_from" + from.id();
        declare(Declarations.typeName(phi.type()), temporary);
        saves.add(temporary + " = " + text + ";");
        text = temporary;
      }
      if (!source.equals(phi)) {
        copies.add(Expressions.nameOf(phi) + " = " + text + ";");
        overwritten.add(phi);
      }
    }
    saves.addAll(copies);
    return saves;
  }

  private String statement(Value value) {
    return switch (value.op()) {
      case LOAD ->
          assign(
              value,
              declarations.vectorName(value.access().element(), value.access().lanes()),
              fences.needsScope(value.access())
                  ? fences.load(value.access(), place(value))
                  : place(value));
      case STORE ->
          fences.needsScope(value.access())
              ? fences.store(value.access(), place(value), stored(value))
              : place(value) + " = " + stored(value) + ";";
      case ATOMIC -> atomic(value);
      case ASSEMBLY, VOLATILE_ASSEMBLY -> assembly(value);
      case CALL -> value.type() == Type.TUPLE ? imageRead(value) : pure(value);
      case PROCEDURE -> procedure(value);
      case BARRIER -> BARRIER;
      case FENCE -> fences.fence(value.immediate() != 0);
      default -> pure(value);
    };
  }

  private String pure(Value value) {
    return assign(value, Declarations.typeName(value.type()), expressions.definition(value));
  }

  /** The operands are an image's format and a point. */
  private String imageRead(Value read) {
    Argument format = read.operand(0).argument();
    declarations.include("images");
    String point = expressions.list(read.operands().subList(1, read.operandCount()));
    return assign(
        read,
        "uint4",
        "%s(%s, %s, %s, %s)"
            .formatted(
                read.detail(Detail.Callee.class).name(),
                declarations.argument(format.as(Argument.Kind.IMAGE)),
                declarations.argument(format.as(Argument.Kind.SAMPLER)),
                declarations.argument(format),
                format.size() == 2 ? "(float2)(" + point + ")" : "(float4)(" + point + ", 0)"));
  }

  private String assign(Value value, String type, String expression) {
    String name = Expressions.nameOf(value);
    if (uses.count(value) == 0) {
      return (value.op() == Op.LOAD ? "(void)" : "") + expression + ";";
    } else if (isDeclaredInPlace(value)) {
      return type + " " + name + " = " + expression + ";";
    }
    declare(type, name);
    return name + " = " + expression + ";";
  }

  private boolean isDeclaredInPlace(Value value) {
    return value.block().predecessors().isEmpty() && !outlivesBlock(value);
  }

  private boolean outlivesBlock(Value value) {
    return uses.of(value).stream()
        .anyMatch(
            user ->
                !user.block().equals(value.block())
                    || user.op() == Op.PHI
                    || (user.op() == Op.EXTRACT && outlivesBlock(user)));
  }

  private String stored(Value store) {
    Detail.Access access = store.access();
    String values = expressions.list(store.operands().subList(1, store.operands().size()));
    return access.lanes() == 1
        ? values
        : "(" + declarations.vectorName(access.element(), access.lanes()) + ")(" + values + ")";
  }

  private String place(Value value) {
    Detail.Access access = value.access();
    if (access.space() instanceof Space.Slots) {
      return declarations.baseOf(access.space()) + "[" + expressions.of(value.operand(0)) + "]";
    } else if (declarations.target.serialBlocks()
        && access.ordering() == Detail.Ordering.VOLATILE
        && Declarations.qualifierOf(access.space()).equals("__local")) {
      return counter(value);
    }
    String modifier =
        access.ordering() == Detail.Ordering.VOLATILE
            ? "volatile "
            : declarations.isReadOnly(access.space()) ? "const " : "";
    return "*"
        + pointer(
            modifier,
            access.space(),
            declarations.aliasingName(access.element(), access.lanes()),
            value.operand(0));
  }

  /**
   * A CPU's shared atomic, as an element of an array. Given sums of a pointer and offsets, LLVM
   * would compute several in a vector and take them out one by one. On AMD's Zen 4 that makes a
   * histogram ten times as slow.
   */
  private String counter(Value value) {
    Detail.Access access = value.access();
    return "*(volatile __local %s *)&(*(__local uchar (*)[%s])%s)[%s]"
        .formatted(
            declarations.aliasingName(access.element(), access.lanes()),
            declarations.target.localMemoryBytes(),
            declarations.baseOf(access.space()),
            expressions.signed(value.operand(0)));
  }

  private String pointer(String modifier, Space space, String type, Value address) {
    return "("
        + modifier
        + Declarations.qualifierOf(space)
        + " "
        + type
        + " *)("
        + bytePointer(space, address)
        + ")";
  }

  /**
   * A constant stays outside the 32-bit sum, where the hardware's addressing can take it. The
   * pointer moves only once, since half of the way may lie outside the array, which C forbids.
   */
  private String bytePointer(Space space, Value address) {
    if (space instanceof Space.Slabs) {
      return lookups.pointer(address);
    }
    String base = declarations.baseOf(space);
    if (address.isConstant(0)) {
      return base;
    } else if (address.op() == Op.ADD
        && address.operand(1).isConstant()
        && expressions.isNested(address)) {
      long displacement = address.type().signExtend(address.operand(1).immediate());
      if (displacement > -Detail.Access.MAX_DISPLACEMENT
          && displacement < Detail.Access.MAX_DISPLACEMENT) {
        return "%s + (%s %s %sl)"
            .formatted(
                base,
                expressions.signed(address.operand(0)),
                displacement < 0 ? "-" : "+",
                Math.abs(displacement));
      }
    }
    return base
        + " + "
        + (address.isConstant()
            ? address.type().signExtend(address.immediate())
            : expressions.signed(address));
  }

  private String atomic(Value value) {
    Detail.Access access = value.access();
    Detail.Atomic operation = requireNonNull(access.atomic());
    List<Value> operands = value.operands().subList(1, value.operands().size());
    boolean signed = operation == Detail.Atomic.MIN_S || operation == Detail.Atomic.MAX_S;
    String type = Declarations.typeName(value.type());
    String pointer =
        pointer("volatile ", access.space(), signed ? type.substring(1) : type, value.operand(0));
    if (value.type().isFloat() && declarations.target.ptxArchitecture() == 0) {
      return assign(value, type, expressions.floatAtomic(value, pointer));
    }
    String function =
        switch (operation) {
          case ADD -> value.type().isFloat() ? null : "add";
          case AND, OR, XOR -> operation.name().toLowerCase(Locale.ROOT);
          case MIN_S, MIN_U -> "min";
          case MAX_S, MAX_U -> "max";
          case EXCHANGE -> "xchg";
          case CAS -> value.type() == Type.I16 ? null : "cmpxchg";
          case INC, DEC, ADD_F16, ADD_F16X2 -> null;
        };
    if (function == null) {
      String text =
          (Declarations.qualifierOf(access.space()).equals("__local")
                  ? "atom.shared."
                  : "atom.global.")
              + ptxOperation(value)
              + (operands.size() == 1 ? " %0, [%1], %2;" : " %0, [%1], %2, %3;");
      String name = Expressions.nameOf(value);
      declare(type, name);
      return asm(
          "volatile",
          text,
          constraint("=", value.type(), name),
          "\"l\"(" + pointer + "), " + inputs(operands),
          true);
    }
    if (value.type() == Type.I64) {
      declarations.useWideAtomics();
    }
    String arguments = signed ? expressions.signed(operands.get(0)) : expressions.list(operands);
    return assign(
        value,
        type,
        (value.type() == Type.I64 ? "atom_" : "atomic_")
            + function
            + "("
            + pointer
            + ", "
            + arguments
            + ")");
  }

  private static String ptxOperation(Value atomic) {
    return switch (requireNonNull(atomic.access().atomic())) {
      case INC -> "inc.u32";
      case DEC -> "dec.u32";
      case CAS -> "cas.b16";
      case ADD_F16 -> "add.noftz.f16";
      case ADD_F16X2 -> "add.noftz.f16x2";
      default -> "add.f" + atomic.type().bits();
    };
  }

  private String procedure(Value value) {
    Detail.Procedure procedure = value.detail(Detail.Procedure.class);
    String state = pointer("", procedure.space(), "uint", value.operand(0));
    String arguments = expressions.list(value.operands().subList(1, value.operands().size()));
    return assign(
        value,
        "uint",
        declarations.procedure(procedure.name(), procedure.space())
            + "("
            + state
            + ", "
            + arguments
            + ")");
  }

  private String assembly(Value value) {
    Detail.Assembly assembly = value.detail(Detail.Assembly.class);
    StringJoiner outputs = new StringJoiner(", ");
    StringBuilder locals = new StringBuilder();
    for (int i = 0; i < assembly.results().size(); i++) {
      Type type = assembly.results().get(i);
      String name = Expressions.nameOf(value) + "_" + i;
      outputs.add(constraint("=", type, name));
      if (!isDeclaredInPlace(value)) {
        declare(Declarations.typeName(type), name);
      } else {
        locals.append(Declarations.typeName(type)).append(' ').append(name).append("; ");
      }
    }
    boolean fixed = value.op() == Op.VOLATILE_ASSEMBLY;
    return locals
        + asm(
            fixed ? "volatile" : "",
            assembly.text(),
            outputs.toString(),
            inputs(value.operands()),
            Declarations.ordersMemory(value));
  }

  private static String asm(
      String modifier, String text, String outputs, String inputs, boolean ordersMemory) {
    return ("asm " + modifier).trim()
        + "(\""
        + text
        + "\" : "
        + outputs
        + " : "
        + inputs
        + (ordersMemory ? " : \"memory\");" : ");");
  }

  private String inputs(List<Value> operands) {
    return operands.stream()
        .map(operand -> constraint("", operand.type(), expressions.of(operand)))
        .collect(Collectors.joining(", "));
  }

  private static String constraint(String prefix, Type type, String expression) {
    char letter =
        switch (type) {
          case I16 -> 'h';
          case I32 -> 'r';
          case I64 -> 'l';
          case F32 -> 'f';
          case F64 -> 'd';
          default -> throw new IllegalArgumentException("inline PTX has no operand of " + type);
        };
    return "\"" + prefix + letter + "\"(" + expression + ")";
  }
}
