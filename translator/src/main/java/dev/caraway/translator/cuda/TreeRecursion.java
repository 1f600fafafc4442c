package dev.caraway.translator.cuda;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Leaves the tail calls of a function that calls itself twice over to the translator. Clang would
 * make a loop around the other call, unroll it and step pointers through it, and all of that would
 * have to be saved at each call.
 */
final class TreeRecursion {
  private static final Pattern HEADING = Pattern.compile("define [^@]*+(@[\\w.$]++\\().* #\\d++");
  private static final Pattern LABEL = Pattern.compile("([\\w.]++):");
  private static final Pattern TARGET = Pattern.compile("label %([\\w.]++)");

  private TreeRecursion() {}

  static String keep(String assembly) {
    List<String> lines = new ArrayList<>(assembly.lines().toList());
    int start = 0;
    for (int end = 0; end < lines.size(); end++) {
      if (lines.get(end).startsWith("define ")) {
        start = end;
      } else if (lines.get(end).equals("}")) {
        Matcher heading = HEADING.matcher(lines.get(start));
        if (heading.lookingAt() && recursesTwice(heading.group(1), lines.subList(start + 1, end))) {
          lines.set(
              start,
              new StringBuilder(lines.get(start))
                  .insert(heading.end(), " \"disable-tail-calls\"=\"true\"")
                  .toString());
        }
      }
    }
    return String.join("\n", lines);
  }

  /** Whether one of a function's calls of itself can follow another. */
  private static boolean recursesTwice(String callee, List<String> body) {
    if (body.stream().filter(line -> line.contains(callee)).count() < 2) {
      return false;
    }
    Map<String, List<String>> successors = new HashMap<>();
    Set<String> calling = new HashSet<>();
    String block = "";
    for (String line : body) {
      Matcher label = LABEL.matcher(line);
      if (label.lookingAt()) {
        block = label.group(1);
      } else if (line.contains(callee) && !calling.add(block)) {
        return true;
      }
      List<String> targets = successors.computeIfAbsent(block, unused -> new ArrayList<>());
      TARGET.matcher(line).results().forEach(target -> targets.add(target.group(1)));
    }
    Set<String> later = new HashSet<>();
    for (Deque<String> work = new ArrayDeque<>(calling); !work.isEmpty(); ) {
      successors.getOrDefault(work.pop(), List.of()).stream().filter(later::add).forEach(work::add);
    }
    return calling.stream().anyMatch(later::contains);
  }
}
