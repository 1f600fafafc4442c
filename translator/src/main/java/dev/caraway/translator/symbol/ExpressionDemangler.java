package dev.caraway.translator.symbol;

import dev.caraway.translator.KernelSignature.Kind;
import dev.caraway.translator.symbol.Speller.Part;
import dev.caraway.translator.symbol.Speller.Unreadable;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads the expressions that template arguments and dependent types commonly hold. */
final class ExpressionDemangler {
  private static final Map<String, String> UNARY =
      operators("ps + ng - ad & de * co ~ nt ! sz sizeof az alignof");
  private static final Map<String, String> BINARY =
      operators(
          "pl + mi - ml * dv / rm % an & or | eo ^ ls << rs >> eq == ne != lt < gt > le <= ge >= aa && oo || cm , aS = dt . pt ->");

  private final Mangled in;
  private final Demangler types;

  ExpressionDemangler(Mangled in, Demangler types) {
    this.in = in;
    this.types = types;
  }

  Part decltype() {
    if (!in.accept("Dt")) {
      in.expect("DT");
    }
    Part operand = expression();
    in.expect("E");
    return call(Demangler.text("decltype"), List.of(operand));
  }

  String operatorName() {
    String code = in.take(2);
    String name =
        code.equals("cl")
            ? "()"
            : code.equals("ix") ? "[]" : BINARY.getOrDefault(code, UNARY.get(code));
    if (name == null) {
      throw new Unreadable();
    }
    return name;
  }

  Part expression() {
    return in.nested(
        () -> {
          if (in.accept("L")) {
            return literal();
          } else if (in.at("T")) {
            return types.templateParameter();
          }
          return in.atDigit() ? simpleName() : operation(in.take(2));
        });
  }

  private Part operation(String code) {
    switch (code) {
      case "sr" -> {
        return memberName();
      }
      case "fp" -> {
        return Demangler.text("{parm#" + (in.index(10) + 1) + "}");
      }
      case "sp" -> {
        Part pattern = expression();
        return s -> s.expand(pattern);
      }
      case "st", "at", "sZ" -> {
        String name = code.equals("st") ? "sizeof" : code.equals("at") ? "alignof" : "sizeof...";
        return call(Demangler.text(name), List.of(code.equals("sZ") ? expression() : types.type()));
      }
      case "cl" -> {
        return call(expression(), in.list(this::expression));
      }
      case "tl" -> {
        return call(types.type(), in.list(this::expression));
      }
      case "cv", "sc" -> {
        return call(
            types.type(), in.accept("_") ? in.list(this::expression) : List.of(expression()));
      }
      case "qu" -> {
        return infix(expression(), "?", infix(expression(), ":", expression()));
      }
      default -> {
        String binary = BINARY.get(code);
        String unary = UNARY.get(code);
        if (binary != null) {
          return infix(expression(), binary, expression());
        } else if (unary == null) {
          throw new Unreadable();
        }
        return call(Demangler.text(unary), List.of(expression()));
      }
    }
  }

  private Part literal() {
    if (in.accept("_Z")) {
      Part entity = types.encoding();
      in.expect("E");
      return entity;
    }
    Part type = types.type();
    String digits = in.until('E');
    String value = digits.startsWith("n") ? "-" + digits.substring(1) : digits;
    return s -> {
      Spelling spelled = s.spell(type);
      if (spelled.kind() == Kind.BOOL) {
        return Spelling.of(Boolean.toString(!value.equals("0")));
      } else if (spelled.kind() == Kind.POINTER) {
        return Spelling.of("nullptr");
      }
      boolean plain = spelled.kind() != Kind.UNKNOWN && spelled.kind() != Kind.FLOAT;
      return Spelling.of(plain ? value : "(" + spelled.text() + ")" + value);
    };
  }

  private Part memberName() {
    boolean qualified = in.atDigit();
    Part scope = qualified ? simpleName() : types.type();
    if (qualified) {
      for (Part level : in.list(this::simpleName)) {
        scope = Demangler.scoped(scope, level);
      }
    }
    return Demangler.scoped(scope, simpleName());
  }

  private Part simpleName() {
    return types.withArguments(types.identifier());
  }

  private static Part call(Part function, List<Part> arguments) {
    return s -> Spelling.of(s.text(function) + "(" + s.list(arguments) + ")");
  }

  private static Part infix(Part left, String operator, Part right) {
    return s -> Spelling.of("(" + s.text(left) + " " + operator + " " + s.text(right) + ")");
  }

  private static Map<String, String> operators(String pairs) {
    String[] words = pairs.split(" ", -1);
    return IntStream.range(0, words.length / 2)
        .boxed()
        .collect(Collectors.toUnmodifiableMap(i -> words[2 * i], i -> words[2 * i + 1]));
  }
}
