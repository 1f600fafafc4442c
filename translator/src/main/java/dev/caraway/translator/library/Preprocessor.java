package dev.caraway.translator.library;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Drops {@code //} comments, and decides conditionals made of names, !, &amp;&amp; and ||. */
final class Preprocessor {
  private enum Branch {
    TAKEN,
    NOT_YET,
    PASSED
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
      } else if (line.startsWith("#elif ")) {
        open.push(open.pop() == Branch.NOT_YET ? decide(line, conditions) : Branch.PASSED);
      } else if (line.equals("#else")) {
        open.push(open.pop() == Branch.NOT_YET ? Branch.TAKEN : Branch.PASSED);
      } else if (line.equals("#endif")) {
        open.pop();
      } else if (!line.isEmpty() && open.stream().allMatch(Branch.TAKEN::equals)) {
        kept.append(line).append('\n');
      }
    }
    return kept.toString();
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
