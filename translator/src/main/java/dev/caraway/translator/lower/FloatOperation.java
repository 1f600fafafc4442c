package dev.caraway.translator.lower;

import dev.caraway.translator.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** What a floating-point instruction computes for one lane, apart from flushing and clamping. */
@FunctionalInterface
interface FloatOperation {
  Value apply(Site site, Floats floats, Value[] operands);

  /** The library's function of this name for the instruction's format. */
  static FloatOperation library(String name) {
    return (site, floats, operands) -> floats.call(name, operands);
  }

  /** Lowers an instruction of one type, with its {@code ftz}, {@code sat} and {@code relu}. */
  static Consumer<Site> lowering(FloatOperation operation) {
    return site -> {
      Floats floats = Floats.of(site);
      boolean flush = site.has("ftz");
      List<List<Value>> inputs =
          IntStream.range(1, site.operandCount())
              .mapToObj(index -> Lanes.read(site, index, site.type()))
              .toList();
      List<Value> results = new ArrayList<>();
      while (results.size() < inputs.get(0).size()) {
        Value[] operands =
            inputs.stream()
                .map(lanes -> floats.flushIf(flush, lanes.get(results.size())))
                .toArray(Value[]::new);
        Value result = floats.flushIf(flush, operation.apply(site, floats, operands));
        results.add(clamp(site, floats, result));
      }
      site.write(Lanes.join(site.builder(), results));
    };
  }

  static Value clamp(Site site, Floats floats, Value value) {
    if (site.has("sat")) {
      return floats.call("saturate", value);
    }
    return site.has("relu") ? floats.call("relu", value) : value;
  }
}
