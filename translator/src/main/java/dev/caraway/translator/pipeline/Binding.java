package dev.caraway.translator.pipeline;

import static java.util.Objects.requireNonNull;

import dev.caraway.translator.HeapBudget;
import dev.caraway.translator.KernelOptions;
import dev.caraway.translator.KernelSignature;
import dev.caraway.translator.Target;
import dev.caraway.translator.TranslationException;
import dev.caraway.translator.abi.ModuleData;
import dev.caraway.translator.lower.KernelSize;
import dev.caraway.translator.ptx.PtxFunction;
import dev.caraway.translator.ptx.PtxModule;

/**
 * A kernel of a module, and what it is translated for.
 *
 * @param heapBytes the most heap that one translation may take
 */
public record Binding(
    PtxModule syntax,
    ModuleData data,
    KernelSignature signature,
    Target target,
    KernelOptions options,
    long heapBytes) {
  public KernelSize size() {
    return KernelSize.of(syntax, function());
  }

  /** A fresh budget, for one translation. */
  HeapBudget budget() {
    return new HeapBudget(
        heapBytes,
        () ->
            TranslationException.tooLarge(
                function().position(),
                "the kernel "
                    + signature.name()
                    + " has "
                    + size().instructions()
                    + " instructions with its functions inlined, and translating it needs more"
                    + " than the limit of "
                    + HeapBudget.describe(heapBytes)
                    + " of memory"));
  }

  PtxFunction function() {
    return requireNonNull(syntax.functions().get(signature.symbol()));
  }

  /** With neither inline PTX nor sub-groups. */
  Binding portable() {
    Target plain = target.withoutInlinePtx().withExtensions(target.extensions(), 0);
    return new Binding(syntax, data, signature, plain, options, heapBytes);
  }
}
