package dev.caraway.translator.ptx;

import java.util.List;

/** An opcode and its modifiers, shared by the instructions that spell them alike. */
record Mnemonic(String opcode, List<String> modifiers) {
  static Mnemonic of(String dotted) {
    List<String> words = List.of(dotted.split("\\.", -1));
    return new Mnemonic(words.get(0), List.copyOf(words.subList(1, words.size())));
  }
}
