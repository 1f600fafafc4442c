package dev.caraway.translator.cuda;

import dev.caraway.translator.ptx.GeneratedPtx;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns the unoptimised LLVM assembly of a whole upload into PTX. */
final class LlvmBackEnd {
  private static final Pattern USERS_ERROR =
      Pattern.compile("error: .*(constraint|inline asm|'error' attribute)");
  private static final Pattern COMPLAINT =
      Pattern.compile("error: (?:error in backend: |.*?in function .*?\\): )?(.{1,200})");
  private static final Pattern NODE_NAMES = Pattern.compile(" (0x\\p{XDigit}++|t\\d++)[:,]?| \"\"");

  /** Runs clang within what is left of an upload's limits. */
  interface Runner {
    Sandbox.Result runClang(List<String> command, String input) throws IOException;

    /** What a run printed; or, if it failed, throws the error that the user should see. */
    String outputOf(Sandbox.Result result) throws IOException;
  }

  private final List<String> select;
  private final Runner runner;

  private LlvmBackEnd(List<String> select, Runner runner) {
    this.select = select;
    this.runner = runner;
  }

  static String generate(Clang clang, DeviceCode code, String assembly, Runner runner)
      throws IOException {
    String adjusted =
        Respelling.BEFORE_OPTIMISING.apply(LlvmModule.adjust(KernelCalls.hide(assembly)));
    adjusted = TreeRecursion.keep(adjusted);
    if (clang.majorVersion() < 20) {
      adjusted = WideResults.inline(adjusted);
    }
    String optimised =
        runner.outputOf(runner.runClang(BackEndCommand.optimise(clang, code), adjusted));
    LlvmBackEnd backEnd = new LlvmBackEnd(BackEndCommand.select(clang, code), runner);
    return GeneratedPtx.mark(backEnd.select(Respelling.BEFORE_SELECTING.apply(optimised)));
  }

  private String select(String assembly) throws IOException {
    Sandbox.Result result = runner.runClang(select, assembly);
    if (complaintOf(result).isPresent()) {
      Optional<String> rest =
          UncompiledFunctions.replaceIn(
              assembly, part -> complaintOf(runner.runClang(select, part)));
      if (rest.isPresent()) {
        result = runner.runClang(select, rest.get());
      }
    }
    return runner.outputOf(result);
  }

  /** Why the back end gave up, if it did. A limit or an error in the source is thrown. */
  private Optional<String> complaintOf(Sandbox.Result result) throws IOException {
    if (result.succeeded()) {
      return Optional.empty();
    }
    if (Compilation.hitLimit(result) || USERS_ERROR.matcher(result.messages()).find()) {
      runner.outputOf(result);
    }
    Matcher complaint = COMPLAINT.matcher(result.messages());
    return Optional.of(
        complaint.find() ? NODE_NAMES.matcher(complaint.group(1)).replaceAll("") : "it crashes");
  }
}
