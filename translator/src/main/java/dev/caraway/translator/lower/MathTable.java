package dev.caraway.translator.lower;

import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * Math functions by name, without the {@code __nv_} prefix.
 *
 * <p>A signature is the result's letter, a colon and the parameters' letters: {@code f} for float,
 * {@code d} for double, {@code h}, {@code i} and {@code l} for integers of 16, 32 and 64 bits, and
 * {@code p} for a pointer. The result {@code v} is none.
 */
final class MathTable {
  /** How one function is lowered. */
  record Entry(String signature, Function<MathCall, Value> lowering) {
    Type result() {
      return typeOf(signature.charAt(0));
    }

    List<Type> parameters() {
      return signature.substring(2).chars().mapToObj(MathTable::typeOf).toList();
    }
  }

  private final Map<String, Entry> entries = new TreeMap<>();

  void add(String name, String signature, Function<MathCall, Value> lowering) {
    if (entries.put(name, new Entry(signature, lowering)) != null) {
      throw new IllegalArgumentException(name + " is defined twice");
    }
  }

  /** Adds a function that is one PTX instruction. */
  void addInstruction(String name, String signature, String mnemonic) {
    add(
        name,
        signature,
        call -> call.instruction(typeOf(signature.charAt(0)), mnemonic, call.all()));
  }

  /** Adds a function of doubles and its float twin. In the signature, {@code r} is that type. */
  void addReal(String name, String signature, BiFunction<MathCall, Floats, Value> lowering) {
    add(name, signature.replace('r', 'd'), c -> lowering.apply(c, c.floats(FloatFormat.F64)));
    add(name + "f", signature.replace('r', 'f'), c -> lowering.apply(c, c.floats(FloatFormat.F32)));
  }

  Map<String, Entry> entries() {
    return Collections.unmodifiableMap(entries);
  }

  private static Type typeOf(int letter) {
    return switch (letter) {
      case 'f' -> Type.F32;
      case 'd' -> Type.F64;
      case 'h' -> Type.I16;
      case 'i' -> Type.I32;
      case 'l', 'p' -> Type.I64;
      case 'v' -> Type.VOID;
      default -> throw new IllegalArgumentException("no type " + (char) letter);
    };
  }
}
