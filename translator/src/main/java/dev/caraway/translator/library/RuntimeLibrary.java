package dev.caraway.translator.library;

import static java.util.Objects.requireNonNull;

import dev.caraway.translator.KernelOptions;
import dev.caraway.translator.Target;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/**
 * Hands out the part of the OpenCL C library that a kernel reaches.
 *
 * <p>The sources are the resources that {@code opencl/index.txt} lists. Their {@code #if} lines are
 * decided here rather than by the driver, and may test the names of {@link Target.Feature}, {@link
 * Target.Extension} and {@link Target.Quirk}, {@code FLOAT_DOUBLES}, {@code CPU}, {@code
 * INLINE_PTX}, {@code SUB_GROUPS} and {@code WIDE_SUB_GROUPS}.
 */
public final class RuntimeLibrary {
  private static final String PRELUDE = read("prelude.cl");
  private static final List<String> SOURCES =
      read("index.txt").lines().filter(line -> !line.isBlank()).map(RuntimeLibrary::read).toList();
  private static final Map<Set<String>, Map<String, Definition>> VARIANTS =
      new ConcurrentHashMap<>();

  /**
   * The functions of OpenCL's that the library calls, other than those that are one instruction.
   */
  private static final Set<String> DRIVER_MATH =
      Set.of(
          ("acos acosh asin asinh atan atan2 atanh cbrt ceil cos cosh cospi erf erfc exp exp10 exp2"
                  + " expm1 floor fmod hypot lgamma log log10 log1p log2 pow remainder rint round sin"
                  + " sinh sinpi tan tanh tgamma trunc")
              .split(" "));

  private RuntimeLibrary() {}

  /**
   * The prelude and then every definition that the called functions reach, each after those it
   * uses. A name that the library does not define is taken for one of OpenCL's own.
   */
  public static List<String> definitions(
      Collection<String> called, Target target, KernelOptions options) {
    Set<String> conditions = conditions(target, options);
    Map<String, Definition> library = VARIANTS.computeIfAbsent(conditions, RuntimeLibrary::parse);
    List<String> texts = new ArrayList<>();
    texts.add(Preprocessor.select(PRELUDE, conditions).strip());
    Set<String> seen = new HashSet<>();
    for (String name : new TreeSet<>(called)) {
      collect(name, library, seen, texts);
    }
    return texts;
  }

  /** Whether a function is one of OpenCL's, or calls one of OpenCL's math functions. */
  public static boolean reachesDriverMath(String function, Target target, KernelOptions options) {
    Map<String, Definition> library =
        VARIANTS.computeIfAbsent(conditions(target, options), RuntimeLibrary::parse);
    Set<String> reached = new HashSet<>();
    collect(function, library, reached, new ArrayList<>());
    return reached.isEmpty()
        || reached.stream()
            .flatMap(name -> requireNonNull(library.get(name)).words().stream())
            .anyMatch(DRIVER_MATH::contains);
  }

  /** Whether drivers hide what a function calls from OpenCL C 1.2. */
  public static boolean needsNewerLanguage(String function, Target target) {
    return function.startsWith("bytes_dot_") && target.has(Target.Extension.DOT_PRODUCT);
  }

  /** Every name that the library defines, which generated names must avoid. */
  public static Set<String> names(Target target, KernelOptions options) {
    return Collections.unmodifiableSet(
        VARIANTS.computeIfAbsent(conditions(target, options), RuntimeLibrary::parse).keySet());
  }

  /** The options that the library's results depend on. */
  public static String buildOptions(Target target, String language) {
    boolean rounded = target.has(Target.Feature.ROUNDED_DIVIDE_SQRT);
    return "-cl-std=" + language + (rounded ? " -cl-fp32-correctly-rounded-divide-sqrt" : "");
  }

  private static void collect(
      String name, Map<String, Definition> library, Set<String> seen, List<String> texts) {
    Definition definition = library.get(name);
    if (definition != null && seen.add(name)) {
      definition.words().forEach(word -> collect(word, library, seen, texts));
      texts.add(definition.text());
    }
  }

  private static Set<String> conditions(Target target, KernelOptions options) {
    Set<String> conditions = new HashSet<>();
    target.features().forEach(feature -> conditions.add(feature.name()));
    target.quirks().forEach(quirk -> conditions.add(quirk.name()));
    target.extensions().forEach(extension -> conditions.add(extension.name()));
    if (target.usesSubGroups()) {
      conditions.add("SUB_GROUPS");
    }
    if (target.subGroupWidth() > 32) {
      conditions.add("WIDE_SUB_GROUPS");
    }
    if (options.floatDoubles() && !target.has(Target.Feature.FP64)) {
      conditions.add("FLOAT_DOUBLES");
    }
    if (target.serialBlocks()) {
      conditions.add("CPU");
    }
    if (target.ptxArchitecture() > 0) {
      conditions.add("INLINE_PTX");
    }
    return conditions;
  }

  private static Map<String, Definition> parse(Set<String> conditions) {
    return SOURCES.stream()
        .flatMap(source -> Definition.split(Preprocessor.select(source, conditions)).stream())
        .collect(Collectors.toMap(Definition::name, definition -> definition));
  }

  private static String read(String file) {
    try (InputStream stream = RuntimeLibrary.class.getResourceAsStream("/opencl/" + file)) {
      return new String(requireNonNull(stream, file).readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
