package dev.caraway.translator.library;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caraway.testing.Slow;
import dev.caraway.translator.KernelOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Compares a CPU's math functions with those on integers, which share no formula with them, at
 * special values and at every magnitude.
 */
@Slow
class CpuMathTest {
  private static final List<String> CALLS =
      List.of(
          ("acos(a);acosh(a);asin(a);asinh(a);atan(a);atan2(a, b);atanh(a);cbrt(a);cos(a);cosh(a);"
                  + "cospi(a);erf(a);exp10(a);expm1(a);hypot(a, b);log10(a);log1p(a);log2(a);"
                  + "pow(a, b);sin(a);sinh(a);sinpi(a);tan(a)")
              .split(";", -1));
  private static final List<String> DOUBLE_CALLS =
      Stream.concat(
              CALLS.stream(),
              Stream.of("exp exp2 log tanh sin_called".split(" ", -1)).map(name -> name + "(a)"))
          .toList();

  /** Where a formula changes or a result leaves the range, and the nearest to a right angle. */
  private static final double[] EDGES = {
    0,
    Double.MIN_VALUE,
    Double.MIN_NORMAL,
    Float.MIN_VALUE,
    0x1p-27,
    0.5,
    1 - 0x1p-53,
    1,
    1 + 0x1p-52,
    1.5,
    2,
    3,
    Math.PI,
    309,
    324,
    709.78,
    709.79,
    710.47,
    710.48,
    746,
    1024,
    1076,
    0x1p28,
    0x1p40,
    0x1p51 + 0.5,
    0x1p52 + 1,
    0x1p53 - 1,
    0x1p53 + 2,
    Float.MAX_VALUE,
    0x1.6ac5b262ca1ffp849,
    Double.MAX_VALUE,
    Double.POSITIVE_INFINITY,
    Double.NaN
  };

  @TestFactory
  Stream<DynamicTest> doublesAgree() {
    List<String> expressions = DOUBLE_CALLS.stream().map(CpuMathTest::ofDoubles).toList();
    return compare(
        BinaryFormat.DOUBLE,
        DOUBLE_CALLS,
        expressions,
        expressions.stream().map(call -> call.replace("_called", "")).toList());
  }

  @TestFactory
  Stream<DynamicTest> floatsAgree() {
    return compare(
        BinaryFormat.FLOAT,
        CALLS,
        CALLS.stream()
            .map(call -> "as_uint(f32_" + with(call, "as_float((uint)$0)") + ")")
            .toList(),
        CALLS.stream()
            .map(call -> with(call, "f64_from_f32(as_float((uint)$0))"))
            .map(call -> "as_uint(f64_narrow(f64_" + call + "))")
            .toList());
  }

  /** Programs truncate these to integers, so one unit too little would cost them a whole one. */
  @Test
  void wholePowersAreExact() {
    String pow = ofDoubles("pow(a, b)");
    List<long[]> rows = new ArrayList<>();
    List<Long> expected = new ArrayList<>();
    for (int base = 2; base < 100; base++) {
      int exponent = 0;
      for (double power = 1; power < 0x1p53; power *= base) {
        rows.add(new long[] {Double.doubleToLongBits(base), Double.doubleToLongBits(exponent++)});
        expected.add(Double.doubleToLongBits(power));
      }
    }
    assertThat(new LibraryRunner(LibraryRunner.CPU, List.of(pow)).evaluate(pow, rows))
        .containsExactly(expected.toArray(Long[]::new));
  }

  @Test
  void noneCallsTheDriver() {
    assertThat(
            Stream.concat(
                    CALLS.stream().map(call -> "f32_" + call),
                    DOUBLE_CALLS.stream().map(call -> "f64_" + call))
                .map(call -> call.substring(0, call.indexOf('('))))
        .noneMatch(
            name ->
                RuntimeLibrary.reachesDriverMath(name, LibraryRunner.CPU, KernelOptions.DEFAULT));
  }

  private static Stream<DynamicTest> compare(
      BinaryFormat format, List<String> calls, List<String> tested, List<String> trusted) {
    LibraryRunner cpu = new LibraryRunner(LibraryRunner.CPU, tested);
    LibraryRunner integers = new LibraryRunner(LibraryRunner.BARE, trusted);
    List<long[]> rows = operands(format);
    return calls.stream()
        .map(
            call ->
                DynamicTest.dynamicTest(
                    call,
                    () ->
                        check(
                            format,
                            rows,
                            cpu.evaluate(tested.get(calls.indexOf(call)), rows),
                            integers.evaluate(trusted.get(calls.indexOf(call)), rows))));
  }

  /** Either may be a unit out, but not in the sign, or where the operands are special. */
  private static void check(BinaryFormat format, List<long[]> rows, long[] got, long[] expected) {
    for (int i = 0; i < got.length; i++) {
      boolean agrees;
      if (format.isNan(expected[i]) || format.isNan(got[i])) {
        agrees = format.isNan(expected[i]) && format.isNan(got[i]);
      } else {
        boolean exact = !format.isFinite(expected[i]) || (rows.get(i)[0] & ~format.sign()) == 0;
        int allowed = exact ? 0 : format.bits() / 32;
        agrees = (got[i] ^ expected[i]) >= 0 && Math.abs(got[i] - expected[i]) <= allowed;
      }
      assertThat(agrees)
          .as("%x, %x gives %x, not %x", rows.get(i)[0], rows.get(i)[1], got[i], expected[i])
          .isTrue();
    }
  }

  private static List<long[]> operands(BinaryFormat format) {
    long[] edges =
        DoubleStream.of(EDGES)
            .flatMap(x -> DoubleStream.of(x, -x))
            .mapToLong(
                x ->
                    format.bits() == 64
                        ? Double.doubleToLongBits(x)
                        : Integer.toUnsignedLong(Float.floatToIntBits((float) x)))
            .toArray();
    List<long[]> rows = new ArrayList<>();
    for (long a : edges) {
      for (long b : edges) {
        rows.add(new long[] {a, b});
      }
    }
    Random random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      rows.add(new long[] {format.random(random), format.random(random)});
    }
    return rows;
  }

  private static String ofDoubles(String call) {
    return "f64_bits(f64_" + with(call, "f64_of($0)") + ")";
  }

  private static String with(String call, String operand) {
    return call.replaceAll("\\b[ab]\\b", operand);
  }
}
