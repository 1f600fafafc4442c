package dev.caraway.translator.snapshot;

import dev.caraway.translator.Dim3;
import dev.caraway.translator.KernelOptions;
import dev.caraway.translator.KernelSignature;
import dev.caraway.translator.Launch;
import dev.caraway.translator.Target;
import dev.caraway.translator.TranslationException;
import dev.caraway.translator.abi.KernelProgram;
import dev.caraway.translator.abi.Pointers;
import dev.caraway.translator.module.DeviceModule;
import dev.caraway.translator.module.Kernel;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** All that the translator makes of a module, as text: code, launch facts, faults and refusals. */
final class Listing {
  private static final Pattern NUMBERED = Pattern.compile("[vbm]\\d++");

  private final StringBuilder kernels = new StringBuilder();
  private final List<String> definitions = new ArrayList<>();

  /**
   * @param specialised whether each kernel is also specialised, on a launch that is made up here
   */
  Listing(DeviceModule module, Target target, boolean checked, boolean specialised) {
    KernelOptions options =
        new KernelOptions(checked, false, false, KernelOptions.DEFAULT_STACK_BYTES);
    for (KernelSignature signature : module.kernels()) {
      Kernel kernel = module.bind(signature, target, options);
      try {
        add(signature.name(), kernel.program());
        if (specialised) {
          Launch launch = launchOf(signature);
          for (KernelProgram program : kernel.specialize(launch, launch).orElseThrow().programs()) {
            add(signature.name() + ", specialised", program);
          }
        }
      } catch (TranslationException refusal) {
        kernels.append(describe(refusal));
      }
    }
  }

  static String describe(TranslationException refusal) {
    return "// " + refusal.reason() + ": " + refusal.getMessage() + "\n";
  }

  /** Without the library's functions, which would drown a review. */
  String kernels() {
    return kernels.toString();
  }

  String whole() {
    return String.join("\n", definitions) + "\n" + kernels;
  }

  private static Launch launchOf(KernelSignature signature) {
    ByteBuffer parameters =
        ByteBuffer.allocate(signature.parameterBytes()).order(ByteOrder.LITTLE_ENDIAN);
    int allocation = Pointers.FIRST_ALLOCATION;
    for (KernelSignature.Parameter parameter : signature.params()) {
      if (parameter.size() == Long.BYTES) {
        parameters.putLong(parameter.offset(), Pointers.of(allocation++, 0));
      } else if (parameter.size() == Integer.BYTES) {
        parameters.putInt(parameter.offset(), 512);
      }
    }
    Dim3 block =
        signature.requiredBlock() != null
            ? signature.requiredBlock()
            : new Dim3(Math.min(128, signature.maxThreads()), 1, 1);
    return new Launch(new Dim3(4, 1, 1), block, 1024, parameters, number -> 1 << 20);
  }

  private void add(String title, KernelProgram program) {
    definitions.addAll(program.definitions());
    note(title);
    note("build with " + program.buildOptions());
    note(
        "threads per item %s, local bytes %s, scratch bytes %s and %s per thread"
            .formatted(
                program.threadsPerItem(),
                program.fixedLocalBytes(),
                program.fixedScratchBytes(),
                program.scratchBytesPerThread()));
    note(
        "shared in scratch %s, waits in place %s, emulates %s"
            .formatted(
                program.sharedInScratch(),
                program.waitsInPlace(),
                new TreeSet<>(program.emulated())));
    program.faults().forEach(f -> note(f.kind() + " at " + f.position() + ": " + f.description()));
    kernels.append(renumbered(program.kernel())).append('\n');
  }

  private void note(String line) {
    kernels.append("// ").append(line).append('\n');
  }

  /** Numbers values and blocks as they appear, so that one more temporary changes no snapshot. */
  private static String renumbered(String code) {
    Map<String, Integer> values = new HashMap<>();
    Map<String, Integer> blocks = new HashMap<>();
    StringBuilder text = new StringBuilder();
    int copied = 0;
    for (Matcher name = NUMBERED.matcher(code); name.find(); ) {
      int start = name.start();
      char before = code.charAt(start - 1);
      // A block's number also follows "_from". After a dot, b32 and v4 are modifiers of PTX.
      boolean numbered =
          code.charAt(start) == 'm'
              ? code.startsWith("_from", start - 4)
              : before != '.' && !Character.isJavaIdentifierPart(before);
      if (numbered) {
        Map<String, Integer> numbers = code.charAt(start) == 'v' ? values : blocks;
        text.append(code, copied, start + 1);
        text.append(numbers.computeIfAbsent(name.group().substring(1), old -> numbers.size()));
        copied = name.end();
      }
    }
    return text.append(code, copied, code.length()).toString();
  }
}
