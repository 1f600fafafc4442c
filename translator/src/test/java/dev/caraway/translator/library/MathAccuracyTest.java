package dev.caraway.translator.library;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caraway.testing.Slow;
import dev.caraway.translator.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Holds the math functions to CUDA's error bounds, against values computed with 200 bits. */
@Slow
class MathAccuracyTest {
  /** A point's numbers are the operands' bits, the nearest result's, and how far that is out. */
  private record Reference(String call, double bound, List<String> points) {
    BinaryFormat format() {
      return call.startsWith("f64_") ? BinaryFormat.DOUBLE : BinaryFormat.FLOAT;
    }

    String expression() {
      return format().bits() == 64
          ? "f64_bits(" + call.replaceAll("\\b[ab]\\b", "f64_of($0)") + ")"
          : "as_uint(" + call.replaceAll("\\b[ab]\\b", "as_float((uint)$0)") + ")";
    }
  }

  @TestFactory
  Stream<DynamicTest> withIntegersAlone() throws IOException {
    return check(LibraryRunner.BARE);
  }

  @TestFactory
  Stream<DynamicTest> onACpuWithDoubles() throws IOException {
    return check(LibraryRunner.CPU);
  }

  @TestFactory
  Stream<DynamicTest> withTheDriversDoubles() throws IOException {
    return check(LibraryRunner.GPU);
  }

  private static Stream<DynamicTest> check(Target target) throws IOException {
    String file = System.getProperty("references", "src/test/resources/library/references.txt");
    List<Reference> references =
        Files.readAllLines(Path.of(file)).stream()
            .map(line -> List.of(line.split(";", -1)))
            .map(
                f ->
                    new Reference(
                        LibraryRunner.chosen(f.get(0), target),
                        Double.parseDouble(f.get(1)),
                        f.subList(2, f.size())))
            .toList();
    LibraryRunner runner =
        new LibraryRunner(target, references.stream().map(Reference::expression).toList());
    return references.stream()
        .map(
            reference -> DynamicTest.dynamicTest(reference.call(), () -> check(runner, reference)));
  }

  private static void check(LibraryRunner runner, Reference reference) {
    List<String[]> points = reference.points().stream().map(p -> p.split(" ", -1)).toList();
    List<long[]> rows =
        points.stream()
            .map(p -> Stream.of(p).limit(3).mapToLong(x -> Long.parseUnsignedLong(x, 16)).toArray())
            .toList();
    long[] results = runner.evaluate(reference.expression(), rows);
    BinaryFormat format = reference.format();
    double worst = 0;
    String where = "";
    for (int i = 0; i < results.length; i++) {
      long[] row = rows.get(i);
      double error =
          format.isNan(results[i])
              ? Double.POSITIVE_INFINITY
              : Math.abs(
                  (double) (rank(format, results[i]) - rank(format, row[2]))
                      - Double.parseDouble(points.get(i)[3]));
      if (error > worst) {
        worst = error;
        where = format.toDouble(row[0]) + ", " + format.toDouble(row[1]);
      }
    }
    if (Boolean.getBoolean("report")) {
      System.out.printf("%s %.2f/%s%n", reference.call(), worst, reference.bound());
    }
    // CUDA counts units from the correctly rounded result, which is itself up to half a unit out.
    assertThat(worst)
        .as("units of error at %s", where)
        .isLessThanOrEqualTo(reference.bound() + 0.5);
  }

  private static long rank(BinaryFormat format, long bits) {
    return (bits & format.sign()) == 0 ? bits : -(bits & ~format.sign());
  }
}
