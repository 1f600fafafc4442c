package dev.caraway.translator.library;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A function, table, type or one-line macro of the library.
 *
 * @param words the identifiers in its text, among which are the definitions that it needs
 */
record Definition(String name, String text, List<String> words) {
  private static final Pattern START = Pattern.compile("\\n(?=[#\\w])");
  private static final Pattern WORD = Pattern.compile("\\b[A-Za-z_]\\w*");
  private static final Pattern MACRO = Pattern.compile("^#define (\\w+)");
  private static final Pattern TYPE = Pattern.compile("(\\w+);$");
  private static final Pattern DECLARATOR = Pattern.compile("(\\w+)(?:\\(|\\[| =)");

  /** Cuts a source before each line that starts with a word; the others are indented or braces. */
  static List<Definition> split(String source) {
    return START
        .splitAsStream(source)
        .map(String::strip)
        .filter(text -> !text.isEmpty())
        .map(Definition::of)
        .toList();
  }

  private static Definition of(String text) {
    Pattern naming = text.startsWith("#") ? MACRO : text.startsWith("typedef") ? TYPE : DECLARATOR;
    Matcher name = naming.matcher(text);
    if (!name.find()) {
      throw new IllegalStateException("not a definition: " + text);
    }
    // Drivers then keep no copy of a function that they have inlined.
    boolean function = text.endsWith("}") && !text.startsWith("#");
    return new Definition(
        name.group(1),
        function ? "static " + text : text,
        WORD.matcher(text).results().map(MatchResult::group).distinct().toList());
  }
}
