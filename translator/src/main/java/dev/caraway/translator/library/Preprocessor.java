package dev.caraway.translator.library;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Drops {@code //} comments, and decides conditionals made of names, !, &amp;&amp; and ||. An
 * {@code #ifdef}, which can have no {@code #else}, is left to the driver.
 */
final class Preprocessor {
  private enum Branch {
    TAKEN,
    NOT_YET,
    PASSED,
    LEFT_TO_DRIVER
  }

  private Preprocessor() {}

  static String select(String source, Set<String> conditions) {
    StringBuilder kept = new StringBuilder();
    Deque<Branch> open = new ArrayDeque<>();
    for (String commented : source.lines().toList()) {
      int comment = commented.indexOf("//");
      String line = (comment < 0 ? commented : commented.substring(0, comment)).stripTrailing();
      if (line.startsWith("#if ")) {
        open.push(decide(line, conditions));
      } else if (line.startsWith("#ifdef ")) {
        keep(line, open, kept);
        open.push(Branch.LEFT_TO_DRIVER);
      } else if (line.startsWith("#elif ")) {
        open.push(open.pop() == Branch.NOT_YET ? decide(line, conditions) : Branch.PASSED);
      } else if (line.equals("#else")) {
        open.push(open.pop() == Branch.NOT_YET ? Branch.TAKEN : Branch.PASSED);
      } else if (line.equals("#endif")) {
        if (open.pop() == Branch.LEFT_TO_DRIVER) {
          keep(line, open, kept);
        }
      } else if (!line.isEmpty()) {
        keep(line, open, kept);
      }
    }
    return kept.toString();
  }

  private static void keep(String line, Deque<Branch> open, StringBuilder kept) {
    if (!open.contains(Branch.NOT_YET) && !open.contains(Branch.PASSED)) {
      kept.append(line).append('\n');
    }
  }

  private static Branch decide(String directive, Set<String> conditions) {
    Predicate<String> holds =
        term ->
            term.startsWith("!")
                ? !conditions.contains(term.substring(1))
                : conditions.contains(term);
    String expression = directive.substring(directive.indexOf(' ') + 1);
    boolean taken =
        Stream.of(expression.split(" \\|\\| ", -1))
            .anyMatch(clause -> Stream.of(clause.split(" && ", -1)).allMatch(holds));
    return taken ? Branch.TAKEN : Branch.NOT_YET;
  }
}
