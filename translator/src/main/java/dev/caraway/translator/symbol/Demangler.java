package dev.caraway.translator.symbol;

import dev.caraway.translator.KernelSignature.Kind;
import dev.caraway.translator.symbol.Speller.Part;
import dev.caraway.translator.symbol.Speller.Unreadable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the names and types of a mangled symbol. Scopes that have no name are left out. */
final class Demangler {
  private static final int BUDGET_PER_CHARACTER = 400;

  /**
   * A parsed name.
   *
   * @param arguments the template arguments that end it; null if none do
   */
  private record Name(Part part, @Nullable List<Part> arguments) {}

  private final Mangled in;
  private final ExpressionDemangler expressions;

  private Demangler(String symbol) {
    in = new Mangled(symbol);
    expressions = new ExpressionDemangler(in, this);
  }

  /** Null if not even the name is understood. */
  static @Nullable SourceName demangle(String symbol) {
    Demangler demangler = new Demangler(symbol);
    Speller speller = new Speller((long) BUDGET_PER_CHARACTER * symbol.length());
    SourceName understood = null;
    try {
      demangler.in.expect("_Z");
      Name name = demangler.name();
      understood = new SourceName(speller.text(name.part), null);
      List<Part> parameters = demangler.signature(name);
      return parameters == null
          ? understood
          : new SourceName(
              understood.name(),
              spellParameters(speller, name, parameters).stream()
                  .map(type -> new SourceName.Parameter(type.text(), type.kind()))
                  .toList());
    } catch (Unreadable e) {
      return understood;
    }
  }

  private static List<Spelling> spellParameters(
      Speller speller, Name function, List<Part> parameters) {
    List<Spelling> arguments =
        function.arguments == null
            ? List.of()
            : function.arguments.stream().map(speller::spell).toList();
    return speller.under(arguments, () -> speller.spellAll(parameters));
  }

  /** A function with its parameters, or a variable. */
  Part encoding() {
    Name name = name();
    List<Part> parameters = signature(name);
    return parameters == null
        ? name.part
        : s ->
            Spelling.of(
                s.text(name.part)
                    + "("
                    + Spelling.join(spellParameters(s, name, parameters))
                    + ")");
  }

  private @Nullable List<Part> signature(Name name) {
    if (atEndOfTypes()) {
      return null;
    }
    if (name.arguments != null) {
      Part unusedResult = type();
    }
    return parameters();
  }

  private List<Part> parameters() {
    List<Part> parameters = new ArrayList<>();
    in.accept("v");
    while (!atEndOfTypes()) {
      parameters.add(type());
    }
    return parameters;
  }

  private boolean atEndOfTypes() {
    return in.peek() == 0 || in.peek() == 'E' || in.peek() == '$' || in.peek() == '_';
  }

  private Name name() {
    return in.nested(
        () -> in.accept("N") ? nestedName() : in.accept("Z") ? localName() : unscopedName());
  }

  private Name unscopedName() {
    Part part = in.accept("St") ? scoped(text("std"), unqualifiedName()) : unqualifiedName();
    return in.at("I") ? instantiated(in.remember(part)) : new Name(part, null);
  }

  private Name nestedName() {
    while ("rVKRO".indexOf(in.peek()) >= 0) {
      in.take(1);
    }
    boolean known = in.at("S");
    Name name =
        new Name(
            known
                ? substitution()
                : in.at("T")
                    ? templateParameter()
                    : in.at("D") ? expressions.decltype() : unqualifiedName(),
            null);
    while (!in.accept("E")) {
      if (!known) {
        in.remember(name.part);
      }
      known = false;
      in.accept("M");
      name =
          in.at("I")
              ? instantiated(name.part)
              : new Name(scoped(name.part, unqualifiedName()), null);
    }
    return name;
  }

  private Name localName() {
    Part function = encoding();
    in.expect("E");
    Name entity = name();
    if (in.accept("__")) {
      in.until('_');
    } else if (in.at("_") && Character.isDigit(in.peek(1))) {
      in.take(2);
    }
    return new Name(scoped(function, entity.part), entity.arguments);
  }

  private Name instantiated(Part template) {
    in.expect("I");
    List<Part> arguments = in.list(this::templateArgument);
    return new Name(s -> Spelling.of(s.text(template) + "<" + s.list(arguments) + ">"), arguments);
  }

  /** The part with the template arguments that follow it, if any do. */
  Part withArguments(Part template) {
    return in.at("I") ? instantiated(template).part : template;
  }

  private Part unqualifiedName() {
    in.accept("L");
    Part part = in.atDigit() ? identifier() : unnamed();
    while (in.accept("B")) {
      in.identifier();
    }
    return part;
  }

  Part identifier() {
    String name = in.identifier();
    return text(name.startsWith("_GLOBAL__N") || name.startsWith("_INTERNAL_") ? "" : name);
  }

  private Part unnamed() {
    if (in.accept("Ut")) {
      return text("{unnamed type#" + (in.index(10) + 1) + "}");
    } else if (in.accept("Ul")) {
      List<Part> parameters = parameters();
      in.expect("E");
      int number = in.index(10) + 1;
      return s ->
          Spelling.of(
              "{lambda(" + s.under(List.of(), () -> s.list(parameters)) + ")#" + number + "}");
    } else if (in.at("C") || in.at("D")) {
      return text(in.take(2).startsWith("C") ? "{constructor}" : "{destructor}");
    }
    return text("operator" + expressions.operatorName());
  }

  private Part templateArgument() {
    if (in.accept("J") || in.accept("I")) {
      List<Part> members = in.list(this::templateArgument);
      return s -> Spelling.pack(s.spellAll(members));
    } else if (in.accept("X")) {
      Part expression = expressions.expression();
      in.expect("E");
      return expression;
    } else if (in.accept("Tn")) {
      Part unusedParameterType = type();
      return in.nested(this::templateArgument);
    }
    return in.at("L") ? expressions.expression() : type();
  }

  Part type() {
    Spelling builtin = BuiltinTypes.read(in);
    if (builtin != null) {
      return s -> builtin;
    }
    if (in.at("S") && !in.at("St")) {
      Part known = substitution();
      return in.at("I") ? in.remember(withArguments(known)) : known;
    }
    return in.remember(in.nested(this::compoundType));
  }

  private Part compoundType() {
    if ("rVK".indexOf(in.peek()) >= 0) {
      return qualifiedType();
    } else if ("PRO".indexOf(in.peek()) >= 0) {
      String code = in.take(1);
      Part target = type();
      return s -> s.spell(target).indirect(code.equals("P") ? "*" : code.equals("R") ? "&" : "&&");
    } else if (in.accept("F") || in.accept("DoF")) {
      return functionType();
    } else if (in.accept("A")) {
      return arrayType();
    } else if (in.accept("M")) {
      Part owner = type();
      Part member = type();
      return s -> s.spell(member).indirect(" " + s.text(owner) + "::*");
    } else if (in.at("T")) {
      Part parameter = templateParameter();
      return in.at("I") ? withArguments(in.remember(parameter)) : parameter;
    } else if (in.accept("Dp")) {
      Part pattern = type();
      return s -> s.expand(pattern);
    } else if (in.at("D")) {
      return expressions.decltype();
    }
    Part name = name().part;
    return s -> {
      String text = s.text(name);
      return Spelling.of(text, text.equals("__half") ? Kind.FLOAT : Kind.UNKNOWN);
    };
  }

  private Part qualifiedType() {
    in.accept("r");
    boolean isVolatile = in.accept("V");
    boolean isConst = in.accept("K");
    Part inner = type();
    return s -> {
      Spelling type = isVolatile ? s.spell(inner).qualified("volatile") : s.spell(inner);
      return isConst ? type.qualified("const") : type;
    };
  }

  private Part functionType() {
    in.accept("Y");
    Part result = type();
    List<Part> parameters = parameters();
    in.expect("E");
    return s -> new Spelling(s.text(result), "(" + s.list(parameters) + ")", Kind.UNKNOWN, null);
  }

  private Part arrayType() {
    Part extent;
    if (in.atDigit() || in.at("_")) {
      extent = text(in.until('_'));
    } else {
      extent = expressions.expression();
      in.expect("_");
    }
    Part element = type();
    return s -> {
      Spelling inner = s.spell(element);
      return new Spelling(
          inner.left(), "[" + s.text(extent) + "]" + inner.right(), inner.kind(), null);
    };
  }

  Part templateParameter() {
    in.expect("T");
    int index = in.index(10);
    return s -> s.argument(index);
  }

  private Part substitution() {
    in.expect("S");
    if (!Character.isLowerCase(in.peek())) {
      return in.recall(in.index(36));
    }
    return text(
        switch (in.take(1)) {
          case "t" -> "std";
          case "a" -> "std::allocator";
          case "b" -> "std::basic_string";
          case "s" -> "std::string";
          default -> throw new Unreadable();
        });
  }

  static Part scoped(Part scope, Part member) {
    return s -> {
      String outer = s.text(scope);
      String inner = s.text(member);
      return Spelling.of(outer.isEmpty() || inner.isEmpty() ? outer + inner : outer + "::" + inner);
    };
  }

  static Part text(String text) {
    return s -> Spelling.of(text);
  }
}
