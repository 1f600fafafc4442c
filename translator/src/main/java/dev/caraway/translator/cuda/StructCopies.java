package dev.caraway.translator.cuda;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Clang copies a struct with {@code memcpy}, which in three common cases ends as worse PTX than
 * nvcc's. This rewrites those in unoptimised LLVM assembly, and leaves what it does not recognise.
 *
 * <ul>
 *   <li>A {@code float4} from memory to memory would move in halves.
 *   <li>A {@code float4} cast from an element of a shared array would keep only the element's
 *       alignment.
 *   <li>{@code c ? a[i] : b} would be read through a generic pointer.
 * </ul>
 */
final class StructCopies {
  private static final Pattern COPY =
      Pattern.compile(
          "  call void @llvm\\.memcpy\\.p0\\.p0\\.i64\\(ptr align (4|8|16) (%\\d++), ptr align (4|8|16) (%\\d++),"
              + " i64 (8|12|16|24|32|48|64), i1 false\\)(, !dbg !\\d++)?");
  private static final Pattern LOCAL =
      Pattern.compile("  (%\\d++) = alloca (%struct\\.(?:float|u?int)[24],)?");
  private static final Pattern ELEMENT =
      Pattern.compile(
          "  (%\\d++) = getelementptr [^,]*+, ptr (%\\d++|addrspacecast \\(ptr addrspace\\(3\\))");
  private static final Pattern CHOICE =
      Pattern.compile(
          "  (%\\d++) = phi ptr \\[ (%\\d++), %(\\d++) ], \\[ (%\\d++), %(\\d++) ](?!, \\[)");
  private static final Pattern LABEL = Pattern.compile("(\\d++):");
  private static final Pattern KEEPS_MEMORY =
      Pattern.compile(
          "  %\\d++ = (load (?!atomic|volatile)|getelementptr|[sz]ext|trunc|add|sub|mul|shl|[su]div|[su]rem)");

  /** A pointer that is one of two, by the block that control came from. */
  private record Choice(String name, int line, List<String> pointers, List<String> blocks) {}

  private final List<String> earlier;
  private final Set<String> locals = new HashSet<>();
  private final Set<String> localVectors = new HashSet<>();
  private final Set<String> sharedElements = new HashSet<>();
  private final Map<String, Integer> jumpOutOf = new HashMap<>();
  private String block = "";
  private @Nullable Choice choice;

  /** {@code earlier} holds the lines so far, which this may extend in place. */
  StructCopies(List<String> earlier) {
    this.earlier = earlier;
  }

  /** What to put in place of the next line. */
  String rewrite(String line) {
    Matcher copy = COPY.matcher(line);
    String result = copy.matches() ? rewrite(copy) : line;
    if (!KEEPS_MEMORY.matcher(line).lookingAt()) {
      choice = null;
    }
    observe(line);
    return result;
  }

  private void observe(String line) {
    Matcher local = LOCAL.matcher(line);
    Matcher element = ELEMENT.matcher(line);
    Matcher phi = CHOICE.matcher(line);
    Matcher label = LABEL.matcher(line);
    if (line.startsWith("define ")) {
      Stream.of(locals, localVectors, sharedElements, jumpOutOf.keySet()).forEach(Set::clear);
      block = "";
    } else if (line.startsWith("  br label ")) {
      jumpOutOf.put(block, earlier.size());
    } else if (label.lookingAt()) {
      block = label.group(1);
    } else if (local.lookingAt()) {
      locals.add(local.group(1));
      if (local.group(2) != null) {
        localVectors.add(local.group(1));
      }
    } else if (element.lookingAt()
        && (!element.group(2).startsWith("%") || sharedElements.contains(element.group(2)))) {
      sharedElements.add(element.group(1));
    } else if (phi.lookingAt()) {
      choice =
          new Choice(
              phi.group(1),
              earlier.size(),
              List.of(phi.group(2), phi.group(4)),
              List.of(phi.group(3), phi.group(5)));
    }
  }

  private String rewrite(Matcher copy) {
    String to = copy.group(2);
    String from = copy.group(4);
    String bytes = copy.group(5);
    String type = "<" + Integer.parseInt(bytes) / 4 + " x i32>";
    String debug = Objects.requireNonNullElse(copy.group(6), "");
    String value = "%copied." + earlier.size();
    String load = "  %s = load " + type + ", ptr %s, align " + copy.group(3) + debug + "\n";
    String store =
        "  store " + type + " " + value + ", ptr " + to + ", align " + copy.group(1) + debug;
    if (choice != null
        && choice.name().equals(from)
        && jumpOutOf.keySet().containsAll(choice.blocks())) {
      loadInEachArm(choice, value, type, load);
      return store;
    }
    boolean aligned = copy.group(1).equals("16") && copy.group(3).equals("16");
    if (aligned && !locals.contains(to) && !locals.contains(from)) {
      return load.formatted(value, from) + store;
    }
    boolean castInShared =
        (sharedElements.contains(to) && localVectors.contains(from))
            || (sharedElements.contains(from) && localVectors.contains(to));
    return castInShared && (bytes.equals("8") || bytes.equals("16"))
        ? copy.group().replaceAll("align \\d++", "align " + bytes)
        : copy.group();
  }

  private void loadInEachArm(Choice arms, String value, String type, String load) {
    StringJoiner phi = new StringJoiner(", ", "\n  " + value + " = phi " + type + " ", "");
    for (int arm = 0; arm < 2; arm++) {
      String name = value + "." + arm;
      int jump = requireNonNull(jumpOutOf.get(arms.blocks().get(arm)));
      earlier.set(jump, load.formatted(name, arms.pointers().get(arm)) + earlier.get(jump));
      phi.add("[ " + name + ", %" + arms.blocks().get(arm) + " ]");
    }
    earlier.set(arms.line(), earlier.get(arms.line()) + phi);
  }
}
