package dev.caraway.translator.ptx;

import dev.caraway.translator.Position;
import dev.caraway.translator.TranslationException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Parses operands. The rare ones that compute something become instructions of their own. */
final class OperandParser {
  private static final Pattern SELECTOR = Pattern.compile("b[0-7]{1,4}|h[0-3]{1,2}");
  private static final Operand SINK = new Operand.Sink();

  private final Lexer in;
  private final ExpressionParser expressions;
  private final Scopes scopes;
  private final DeclarationParser declarations;
  private final List<Statement> body;

  OperandParser(
      Lexer in,
      ExpressionParser expressions,
      Scopes scopes,
      DeclarationParser declarations,
      List<Statement> body) {
    this.in = in;
    this.expressions = expressions;
    this.scopes = scopes;
    this.declarations = declarations;
    this.body = body;
  }

  static List<Operand> scalars(Operand operand) {
    return operand instanceof Operand.Vector vector ? vector.elements() : List.of(operand);
  }

  Operand parse(Mnemonic mnemonic) {
    if (in.accept('[')) {
      return address();
    }
    if (mnemonic.opcode().equals("call") && in.accept('(')) {
      List<Operand> elements = in.accept(')') ? List.of() : list(this::simple, ')');
      return new Operand.Group(
          elements.stream().flatMap(element -> scalars(element).stream()).toList());
    }
    Operand operand = vectorOrSimple();
    if (operand instanceof Operand.Symbol array && in.accept('[')) {
      return element(array.variable(), mnemonic);
    }
    if (operand instanceof Operand.Register register && in.is('+')) {
      return sum(register);
    }
    return in.accept('|') ? new Operand.Pair(operand, simple()) : operand;
  }

  Operand guard() {
    Position position = in.position();
    boolean negated = in.accept('!');
    Operand predicate = named();
    if (!isPredicate(predicate)) {
      throw TranslationException.malformed(position, "a guard must be a predicate register");
    }
    return negated ? new Operand.Not(predicate) : predicate;
  }

  private static boolean isPredicate(Operand operand) {
    return operand instanceof Operand.Register register
        && register.variable().type() == PtxType.PRED;
  }

  private Operand vectorOrSimple() {
    return in.accept('{') ? new Operand.Vector(list(this::simple, '}')) : simple();
  }

  private List<Operand> list(Supplier<Operand> element, char closer) {
    List<Operand> elements = new ArrayList<>();
    do {
      elements.add(element.get());
      in.limit(elements.size(), PtxLimits.OPERANDS, "operands");
    } while (in.accept(','));
    in.expect(closer);
    return List.copyOf(elements);
  }

  private Operand simple() {
    if (atName()) {
      Operand operand = named();
      return operand instanceof Operand.Symbol symbol && (in.is('+') || in.is('-'))
          ? new Operand.Symbol(symbol.variable(), expressions.offset())
          : operand;
    }
    char prefix = in.symbol();
    if (prefix != '!' && prefix != '-') {
      return expressions.parse().toOperand();
    }
    in.advance();
    if (atName()) {
      return prefix == '!' ? new Operand.Not(named()) : new Operand.Negated(named());
    }
    return expressions.parseAfter(expressions.apply(prefix, expressions.unary())).toOperand();
  }

  private Operand address() {
    if (!atName()) {
      long absolute = expressions.integer();
      in.expect(']');
      return new Operand.Address(new Operand.IntegerLiteral(absolute), 0);
    }
    Position position = in.position();
    Operand base = named();
    if (isPredicate(base)
        || !(base instanceof Operand.Register || base instanceof Operand.Symbol)) {
      throw TranslationException.malformed(
          position, "an address must start with a variable or an integer register");
    }
    if (in.accept(',')) {
      return new Operand.Indexed(
          Stream.concat(Stream.of(base), list(this::vectorOrSimple, ']').stream()).toList());
    }
    long offset = expressions.offset();
    in.expect(']');
    in.accept(".unified");
    return new Operand.Address(base, offset);
  }

  /** {@code array[index]}: the element's address, for {@code mov} and for memory instructions. */
  private Operand element(PtxVariable array, Mnemonic mnemonic) {
    Position position = in.position();
    boolean value = mnemonic.opcode().equals("mov") || mnemonic.opcode().equals("cvta");
    long stride = declarations.stride(array);
    Operand start = new Operand.Symbol(array, 0);
    if (!atName()) {
      long offset = expressions.integer() * stride;
      in.expect(']');
      return value ? new Operand.Symbol(array, offset) : new Operand.Address(start, offset);
    }
    if (!(named() instanceof Operand.Register index)) {
      throw TranslationException.malformed(position, "an index must be a constant or a register");
    }
    Operand offset = new Operand.IntegerLiteral(expressions.offset() * stride);
    in.expect(']');
    String space = array.space().name().toLowerCase(Locale.ROOT);
    boolean generic =
        !value && mnemonic.modifiers().stream().noneMatch(word -> word.startsWith(space));
    Operand base =
        compute(generic ? "cvta." + space + ".u64" : "mov.u64", PtxType.B64, position, start);
    String scale = index.variable().type().bits() == 64 ? "mad.lo.s64" : "mad.wide.s32";
    Operand scaled =
        compute(scale, PtxType.B64, position, index, new Operand.IntegerLiteral(stride), offset);
    Operand address = compute("add.s64", PtxType.B64, position, base, scaled);
    return value ? address : new Operand.Address(address, 0);
  }

  private Operand sum(Operand.Register register) {
    Position position = in.position();
    PtxType type = register.variable().type();
    if (!type.toString().matches("[bus](16|32|64)")) {
      throw in.expected("',' or ';'");
    }
    return compute(
        "add.s" + type.bits(),
        type,
        position,
        register,
        new Operand.IntegerLiteral(expressions.offset()));
  }

  private Operand compute(String instruction, PtxType type, Position position, Operand... sources) {
    Mnemonic mnemonic = Mnemonic.of(instruction);
    Operand result = declarations.register("temporary", type, position);
    List<Operand> operands = Stream.concat(Stream.of(result), Stream.of(sources)).toList();
    body.add(
        new Statement.Instruction(
            null, mnemonic.opcode(), mnemonic.modifiers(), operands, position, position));
    return result;
  }

  private boolean atName() {
    return in.kind() == Lexer.Kind.WORD && !in.is(ExpressionParser.WARP_SIZE);
  }

  private Operand named() {
    if (in.kind() != Lexer.Kind.WORD) {
      throw in.expected("a name");
    }
    String word = in.text();
    int dot = word.indexOf('.');
    String name = dot < 0 ? word : word.substring(0, dot);
    Operand operand = scopes.find(name);
    if (operand == null) {
      operand = predefined(name);
    }
    if (dot >= 0) {
      operand = component(operand, name, word.substring(dot + 1));
    }
    in.advance();
    return operand;
  }

  private Operand predefined(String name) {
    String special = name.startsWith("%") ? name.substring(1) : "";
    if (name.equals("_")) {
      return SINK;
    } else if (Vocabulary.isVectorRegister(special)) {
      return new Operand.Vector(
          List.of(
              new Operand.Special(special + ".x"),
              new Operand.Special(special + ".y"),
              new Operand.Special(special + ".z"),
              new Operand.IntegerLiteral(0)));
    } else if (Vocabulary.isScalarRegister(special)) {
      return new Operand.Special(special);
    }
    throw in.error(Lexer.quote(name) + " is not declared");
  }

  private Operand component(Operand operand, String name, String suffix) {
    int lane = suffix.length() == 1 ? DeclarationParser.COMPONENTS.indexOf(suffix) : -1;
    if (operand instanceof Operand.Vector vector
        && lane >= 0
        && lane % 4 < vector.elements().size()) {
      return vector.elements().get(lane % 4);
    }
    if (operand instanceof Operand.Register register && SELECTOR.matcher(suffix).matches()) {
      return new Operand.Selected(register, suffix);
    }
    throw in.error(Lexer.quote(name) + " has no component " + Lexer.quote(suffix));
  }
}
