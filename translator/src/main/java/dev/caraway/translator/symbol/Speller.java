package dev.caraway.translator.symbol;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Spells parsed parts under the template arguments in force, within a budget. */
final class Speller {
  static final int MAX_DEPTH = 96;

  /**
   * A part of a symbol. It can be referred to again where template parameters mean other things.
   */
  interface Part {
    Spelling spell(Speller speller);
  }

  /** The symbol is not understood, or would take too long to spell. */
  static final class Unreadable extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unreadable() {
      super(null, null, false, false);
    }
  }

  private long budget;
  private int depth;
  private List<Spelling> arguments = List.of();
  private int packIndex = -1;
  private int packSize;

  Speller(long budget) {
    this.budget = budget;
  }

  Spelling spell(Part part) {
    if (++depth > MAX_DEPTH) {
      throw new Unreadable();
    }
    Spelling spelling = part.spell(this);
    depth--;
    budget -= 8 + spelling.left().length() + spelling.right().length();
    if (budget < 0) {
      throw new Unreadable();
    }
    return spelling;
  }

  String text(Part part) {
    return spell(part).text();
  }

  /** Spells a list in which each pack stands for its members. */
  List<Spelling> spellAll(List<Part> parts) {
    List<Spelling> all = new ArrayList<>();
    for (Part part : parts) {
      Spelling spelling = spell(part);
      all.addAll(spelling.pack() == null ? List.of(spelling) : spelling.pack());
    }
    return all;
  }

  String list(List<Part> parts) {
    return Spelling.join(spellAll(parts));
  }

  <T> T under(List<Spelling> templateArguments, Supplier<T> action) {
    List<Spelling> outer = arguments;
    arguments = templateArguments;
    T result = action.get();
    arguments = outer;
    return result;
  }

  /** A parameter with no argument belongs to a generic lambda. */
  Spelling argument(int index) {
    if (index >= arguments.size()) {
      return Spelling.of("auto");
    }
    List<Spelling> members = arguments.get(index).pack();
    if (members == null || packIndex < 0) {
      return arguments.get(index);
    }
    packSize = members.size();
    return packIndex < packSize ? members.get(packIndex) : Spelling.of("");
  }

  /** Spells a pattern once for each member of the pack that it mentions. */
  Spelling expand(Part pattern) {
    int outerIndex = packIndex;
    int outerSize = packSize;
    List<Spelling> members = new ArrayList<>();
    packSize = 1;
    for (packIndex = 0; packIndex < packSize; packIndex++) {
      members.add(spell(pattern));
    }
    Spelling pack = Spelling.pack(packSize == 0 ? List.of() : members);
    packIndex = outerIndex;
    packSize = outerSize;
    return pack;
  }
}
