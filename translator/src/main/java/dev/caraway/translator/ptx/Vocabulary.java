package dev.caraway.translator.ptx;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The opcodes, modifiers and special registers that PTX has. */
public final class Vocabulary {
  /** Modules of a later version may use modifiers that are not listed. */
  static final int VERSION = 90;

  private static final Properties WORDS = load();
  private static final Set<String> OPCODES = words("opcodes");
  private static final Set<String> OPEN_OPCODES = words("openOpcodes");
  private static final Set<String> MODIFIERS = words("modifiers");
  private static final Set<String> VECTOR_REGISTERS = words("vectorRegisters");
  private static final Set<String> REGISTERS = words("registers");
  private static final Pattern NUMBERED_REGISTER =
      Pattern.compile("pm[0-7](_64)?|envreg([12]?[0-9]|3[01])");

  private Vocabulary() {}

  public static Set<String> opcodes() {
    return Stream.concat(OPCODES.stream(), OPEN_OPCODES.stream())
        .collect(Collectors.toCollection(TreeSet::new));
  }

  static boolean isOpcode(String word) {
    return OPCODES.contains(word) || OPEN_OPCODES.contains(word);
  }

  /** Whether an opcode might take the modifier. */
  public static boolean isModifier(String opcode, String word) {
    return MODIFIERS.contains(word) || OPEN_OPCODES.contains(opcode) || word.contains("::");
  }

  static boolean isVectorRegister(String name) {
    return VECTOR_REGISTERS.contains(name);
  }

  static boolean isScalarRegister(String name) {
    return REGISTERS.contains(name) || NUMBERED_REGISTER.matcher(name).matches();
  }

  private static Set<String> words(String key) {
    return Set.of(WORDS.getProperty(key).split(" +", -1));
  }

  private static Properties load() {
    try (InputStream in =
        requireNonNull(Vocabulary.class.getResourceAsStream("/ptx/vocabulary.properties"))) {
      Properties properties = new Properties();
      properties.load(in);
      return properties;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
