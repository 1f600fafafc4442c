package dev.caraway.translator.cuda;

import dev.caraway.translator.Diagnostic;
import java.util.List;

/** The PTX of an upload's device code, and what the compiler warned of. */
public record CompiledCuda(String ptx, List<Diagnostic> warnings) {
  public CompiledCuda {
    warnings = List.copyOf(warnings);
  }
}
