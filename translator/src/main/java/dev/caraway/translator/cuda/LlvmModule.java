package dev.caraway.translator.cuda;

import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Adjusts LLVM assembly before it is optimised, where no flag of clang's would. */
final class LlvmModule {
  private static final String KEEP_LIST = "@llvm.compiler.used = ";
  private static final Pattern KEPT =
      Pattern.compile("ptr addrspacecast \\(ptr addrspace\\([14]\\) (@\\S++) to ptr\\)");
  private static final Pattern CONSTANT =
      Pattern.compile("(@\\S++) = [a-z_ ]*+\\(\\d\\) (?:externally_initialized )?constant ");
  private static final Pattern POINTER_SOURCE =
      Pattern.compile("  (%\\S++) = (alloca|phi ptr|select i1 \\S++ ptr) ");
  private static final Pattern COPY =
      Pattern.compile(
          "  call void @llvm\\.memcpy\\.p0\\.p0\\.i64\\(ptr align (\\d{1,4}) (.+?), ptr align (\\d{1,4}) (.+?),"
              + " i64 (\\d{1,3}), i1 false\\)(?: #\\d+)?(, !dbg !\\d+)?");
  private static final int VECTOR_ALIGNMENT = 16;
  private static final int MAX_COPY_BYTES = 64;

  private final Set<String> constants = new HashSet<>();
  private final Set<String> locals = new HashSet<>();
  private final Set<String> choices = new HashSet<>();
  private int temporaries;

  private LlvmModule() {}

  static String adjust(String assembly) {
    return assembly.lines().map(new LlvmModule()::adjustLine).collect(Collectors.joining("\n"));
  }

  private String adjustLine(String line) {
    Matcher constant = CONSTANT.matcher(line);
    Matcher pointer = POINTER_SOURCE.matcher(line);
    Matcher copy = COPY.matcher(line);
    if (line.startsWith(KEEP_LIST)) {
      return keepWritable(line);
    } else if (copy.lookingAt()) {
      return copyAsVector(copy).orElse(line);
    } else if (constant.lookingAt()) {
      constants.add(constant.group(1));
    } else if (pointer.lookingAt()) {
      (pointer.group(2).equals("alloca") ? locals : choices).add(pointer.group(1));
    } else if (line.startsWith("define ")) {
      locals.clear();
      choices.clear();
    }
    return line;
  }

  /**
   * Clang was told to keep every variable, since a step may write one that no code does. That also
   * kept each {@code constexpr} of each header, and each {@code __shared__} variable.
   */
  private String keepWritable(String list) {
    List<String> kept =
        KEPT.matcher(list)
            .results()
            .filter(entry -> !constants.contains(entry.group(1)))
            .map(MatchResult::group)
            .toList();
    return kept.isEmpty()
        ? ""
        : KEEP_LIST
            + "appending global ["
            + kept.size()
            + " x ptr] ["
            + String.join(", ", kept)
            + "], section \"llvm.metadata\"";
  }

  /**
   * Clang copies a struct with {@code memcpy}. From one {@code float4} in memory to another, the
   * back end would do that in halves. From {@code c ? a[i] : b}, it would leave a generic pointer,
   * where a plain load is moved into each arm.
   */
  private Optional<String> copyAsVector(MatchResult copy) {
    String to = copy.group(2);
    String from = copy.group(4);
    int alignment = Math.min(Integer.parseInt(copy.group(1)), Integer.parseInt(copy.group(3)));
    int bytes = Integer.parseInt(copy.group(5));
    boolean betweenVectors =
        alignment >= VECTOR_ALIGNMENT && !locals.contains(to) && !locals.contains(from);
    if (bytes == 0
        || bytes > MAX_COPY_BYTES
        || bytes % 4 != 0
        || alignment < 4
        || !(betweenVectors || choices.contains(from))) {
      return Optional.empty();
    }
    String type = "<" + bytes / 4 + " x i32>";
    String value = "%copied." + temporaries++;
    String debug = Objects.requireNonNullElse(copy.group(6), "");
    return Optional.of(
        "  %s = load %s, ptr %s, align %s%s\n  store %s %s, ptr %s, align %s%s"
            .formatted(
                value, type, from, copy.group(3), debug, type, value, to, copy.group(1), debug));
  }
}
