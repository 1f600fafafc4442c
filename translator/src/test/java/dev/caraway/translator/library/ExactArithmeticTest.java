package dev.caraway.translator.library;

import static dev.caraway.translator.library.BinaryFormat.BFLOAT;
import static dev.caraway.translator.library.BinaryFormat.DOUBLE;
import static dev.caraway.translator.library.BinaryFormat.FLOAT;
import static dev.caraway.translator.library.BinaryFormat.HALF;
import static org.assertj.core.api.Assertions.assertThat;

import dev.caraway.testing.Slow;
import dev.caraway.translator.KernelOptions;
import dev.caraway.translator.Target;
import dev.caraway.translator.library.BinaryFormat.Exact;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Checks the exactly rounded functions on seeded inputs, against Java and an integer model. */
@Slow
class ExactArithmeticTest {
  private static final int SAMPLES = Integer.getInteger("samples", 10_000);
  private static final BinaryFormat INTEGER = new BinaryFormat(64, 0);

  /** The mode, from 0 to 3, is known to the expression as {@code MODE}. */
  private record Property(
      String expression, BinaryFormat operands, BinaryFormat result, Model model) {}

  private interface Model {
    long expected(long[] operands, int mode);
  }

  private final List<Property> properties = new ArrayList<>();

  @TestFactory
  Stream<DynamicTest> softwareDoublesAgreeWithJava() {
    addDouble("f64_add(a, b)", x -> x[0] + x[1]);
    addDouble("f64_sub(a, b)", x -> x[0] - x[1]);
    addDouble("f64_mul(a, b)", x -> x[0] * x[1]);
    addDouble("f64_div(a, b)", x -> x[0] / x[1]);
    addDouble("f64_fma(a, b, c)", x -> Math.fma(x[0], x[1], x[2]));
    addDouble("f64_sqrt(a)", x -> Math.sqrt(x[0]));
    addDouble("f64_fmod(a, b)", x -> x[0] % x[1]);
    addDouble("f64_remainder(a, b)", x -> Math.IEEEremainder(x[0], x[1]));
    addDouble("f64_nextafter(a, b)", x -> Math.nextAfter(x[0], x[1]));
    addDouble("f64_integral(a, ROUND_NEAREST)", x -> Math.rint(x[0]));
    addDouble("f64_integral(a, ROUND_DOWN)", x -> Math.floor(x[0]));
    addDouble("f64_integral(a, ROUND_UP)", x -> Math.ceil(x[0]));
    addDouble("f64_from_f32(f64_narrow(a))", x -> (float) x[0]);
    addInteger("f64_eq(a, b)", x -> x[0] == x[1] ? 1 : 0);
    addInteger("f64_lt(a, b)", x -> x[0] < x[1] ? 1 : 0);
    addInteger("f64_le(a, b)", x -> x[0] <= x[1] ? 1 : 0);
    addInteger("f64_to_s64(a)", x -> Double.isNaN(x[0]) ? Long.MIN_VALUE : (long) x[0]);
    addInteger("(int)f64_to_s32(a)", x -> Double.isNaN(x[0]) ? Integer.MIN_VALUE : (int) x[0]);
    addInteger("f64_to_u64(a)", x -> toUnsigned(x[0]));
    return check(LibraryRunner.BARE);
  }

  @TestFactory
  Stream<DynamicTest> everyModeRoundsRightWithIntegersAlone() {
    addArithmetic(DOUBLE, "f64_%s_rounded(%s, MODE)", "%s");
    addFloats();
    addConversions();
    return check(LibraryRunner.BARE);
  }

  @TestFactory
  Stream<DynamicTest> everyModeRoundsRightWithTheDevicesDoubles() {
    addFloats();
    addConversions();
    return check(LibraryRunner.CPU);
  }

  @TestFactory
  Stream<DynamicTest> longDivisionAgreesWithJava() {
    String operands = "(a, b >> (c & 63) | 1)";
    Map<String, BinaryOperator<Long>> operations =
        Map.of(
            "u64_div",
            Long::divideUnsigned,
            "u64_rem",
            Long::remainderUnsigned,
            "s64_div",
            (a, b) -> a / b,
            "s64_rem",
            (a, b) -> a % b);
    new TreeMap<>(operations)
        .forEach(
            (name, operation) ->
                add(
                    name + operands,
                    DOUBLE,
                    INTEGER,
                    (x, mode) -> operation.apply(x[0], (x[1] >>> x[2]) | 1)));
    return check(LibraryRunner.BARE);
  }

  /** The divisors that are hardest to round lie just below a power of two. */
  @TestFactory
  Stream<DynamicTest> aFusedProductCorrectsTheDevicesQuotientsAndRoots() {
    String quotient = "as_uint(f32_div(as_float((uint)a), as_float((uint)%s)))";
    for (long ones : new long[] {0, 0x7ffe00, 0x7fffff}) {
      add(
          quotient.formatted("b | " + ones),
          FLOAT,
          FLOAT,
          (x, mode) ->
              Float.floatToIntBits(
                      Float.intBitsToFloat((int) x[0]) / Float.intBitsToFloat((int) (x[1] | ones)))
                  & 0xffffffffL);
    }
    add(
        "as_uint(f32_sqrt(as_float((uint)a)))",
        FLOAT,
        FLOAT,
        (x, mode) ->
            Float.floatToIntBits((float) Math.sqrt(Float.intBitsToFloat((int) x[0])))
                & 0xffffffffL);
    return check(LibraryRunner.BOARD);
  }

  @Test
  void floatDoublesLoseDigitsButStillRoundToIntegers() {
    String sum = "f64_add(a, b)";
    LibraryRunner runner =
        new LibraryRunner(
            LibraryRunner.BARE, new KernelOptions(false, true, false, 0), List.of(sum));
    long[] sums = runner.evaluate(sum, List.of(bits(1, 1e-10), bits(5.25, 0x1.8p52)));
    assertThat(sums).containsExactly(bits(1, 0x1.8p52 + 5));
  }

  private static long[] bits(double... values) {
    return Arrays.stream(values).mapToLong(Double::doubleToRawLongBits).toArray();
  }

  private static long toUnsigned(double x) {
    if (Double.isNaN(x)) {
      return Long.MIN_VALUE;
    }
    return x <= 0 ? 0 : x >= 0x1p64 ? -1 : new BigDecimal(x).longValue();
  }

  private void add(String expression, BinaryFormat operands, BinaryFormat result, Model model) {
    properties.add(new Property(expression, operands, result, model));
  }

  private void addDouble(String expression, Function<double[], Number> model) {
    add(
        expression,
        DOUBLE,
        DOUBLE,
        (x, mode) -> bits(model.apply(values(DOUBLE, x)).doubleValue())[0]);
  }

  private void addInteger(String expression, ToLongFunction<double[]> model) {
    add(expression, DOUBLE, INTEGER, (x, mode) -> model.applyAsLong(values(DOUBLE, x)));
  }

  private static double[] values(BinaryFormat format, long[] operands) {
    return Arrays.stream(operands).mapToDouble(format::toDouble).toArray();
  }

  private void addFloats() {
    addArithmetic(FLOAT, "as_uint(f32_%s_rounded(%s, MODE))", "as_float((uint)%s)");
    add("bf16_fma(a, b, c)", BFLOAT, BFLOAT, (x, mode) -> fused(BFLOAT, x[0], x[1], x[2], 0));
    add("f16_fma(a, b, c)", HALF, HALF, (x, mode) -> fused(HALF, x[0], x[1], x[2], 0));
    add("f16_add(a, b)", HALF, HALF, (x, mode) -> fused(HALF, x[0], 0x3c00, x[1], 0));
    add("bf16_mul(a, b)", BFLOAT, BFLOAT, (x, mode) -> fused(BFLOAT, x[0], x[1], 0x8000, 0));
  }

  private void addArithmetic(BinaryFormat format, String call, String operand) {
    String a = operand.formatted("a");
    String ab = a + ", " + operand.formatted("b");
    long one = format.round(new Exact(BigInteger.ONE, 0), 0);
    add(
        call.formatted("add", ab),
        format,
        format,
        (x, mode) -> fused(format, x[0], one, x[1], mode));
    add(
        call.formatted("fma", ab + ", " + operand.formatted("c")),
        format,
        format,
        (x, mode) -> fused(format, x[0], x[1], x[2], mode));
    add(
        call.formatted("mul", ab),
        format,
        format,
        (x, mode) ->
            isOrdinary(format, x[0]) && isOrdinary(format, x[1])
                ? format.round(format.exact(x[0]).times(format.exact(x[1])), mode)
                : format.special(format.toDouble(x[0]) * format.toDouble(x[1])));
    add(
        call.formatted("div", ab),
        format,
        format,
        (x, mode) ->
            isOrdinary(format, x[0]) && isOrdinary(format, x[1])
                ? format.round(format.exact(x[0]).over(format.exact(x[1])), mode)
                : format.special(format.toDouble(x[0]) / format.toDouble(x[1])));
    add(
        call.formatted("sqrt", a),
        format,
        format,
        (x, mode) ->
            isOrdinary(format, x[0]) && format.toDouble(x[0]) > 0
                ? format.round(format.exact(x[0]).root(), mode)
                : format.special(Math.sqrt(format.toDouble(x[0]))));
  }

  private void addConversions() {
    addConversion("as_uint(f64_to_f32(f64_of(a), MODE))", DOUBLE, FLOAT);
    addConversion("f16_from_f32(f64_to_f32(f64_of(a), ROUND_ODD), MODE)", DOUBLE, HALF);
    addConversion("f16_from_f32(as_float((uint)a), MODE)", FLOAT, HALF);
    addConversion("bf16_from_f32(as_float((uint)a), MODE)", FLOAT, BFLOAT);
    addConversion("as_uint(f16_to_f32(a))", HALF, FLOAT);
    addConversion("f64_bits(f64_from_f32(as_float((uint)a)))", FLOAT, DOUBLE);
    addFromInteger("f64_bits(f64_from_s64((long)a >> (b & 63), MODE))", DOUBLE, x -> x[0] >> x[1]);
    addFromInteger("as_uint(f32_from_s64((long)a >> (b & 63), MODE))", FLOAT, x -> x[0] >> x[1]);
    addFromInteger("f64_bits(f64_from_s32(a, MODE))", DOUBLE, x -> (int) x[0]);
  }

  private void addConversion(String expression, BinaryFormat from, BinaryFormat to) {
    add(
        expression,
        from,
        to,
        (x, mode) ->
            isOrdinary(from, x[0])
                ? to.round(from.exact(x[0]), mode)
                : to.special(from.toDouble(x[0])));
  }

  private void addFromInteger(String expression, BinaryFormat to, ToLongFunction<long[]> integer) {
    add(
        expression,
        DOUBLE,
        to,
        (x, mode) -> to.round(new Exact(BigInteger.valueOf(integer.applyAsLong(x)), 0), mode));
  }

  private static boolean isOrdinary(BinaryFormat format, long value) {
    return format.isFinite(value) && format.toDouble(value) != 0;
  }

  private static long fused(BinaryFormat format, long a, long b, long c, int mode) {
    if (!format.isFinite(a) || !format.isFinite(b) || !format.isFinite(c)) {
      return format.special(Math.fma(format.toDouble(a), format.toDouble(b), format.toDouble(c)));
    }
    Exact sum = format.exact(a).times(format.exact(b)).plus(format.exact(c));
    if (sum.m().signum() == 0) {
      return format.sign() & (mode == 2 ? (a ^ b) | c : (a ^ b) & c);
    }
    return format.round(sum, mode);
  }

  /** The third operand often cancels the product of the others. */
  private static long[] operands(BinaryFormat format, Random random) {
    long a = format.random(random);
    long b = random.nextInt(8) == 0 ? a ^ format.sign() ^ random.nextInt(4) : format.random(random);
    long c =
        random.nextInt(4) == 0
            ? fused(format, a ^ format.sign(), b, 0, 0) ^ random.nextInt(2)
            : format.random(random);
    return new long[] {a, b, c};
  }

  private Stream<DynamicTest> check(Target target) {
    LibraryRunner runner =
        new LibraryRunner(target, properties.stream().map(ExactArithmeticTest::spelled).toList());
    return properties.stream()
        .map(
            property ->
                DynamicTest.dynamicTest(property.expression(), () -> check(runner, property)));
  }

  private static String spelled(Property property) {
    return property.expression().replace("MODE", "i & 3");
  }

  private static void check(LibraryRunner runner, Property property) {
    Random random = new Random(1);
    List<long[]> rows =
        Stream.generate(() -> operands(property.operands(), random)).limit(SAMPLES).toList();
    long[] results = runner.evaluate(spelled(property), rows);
    BinaryFormat format = property.result();
    List<String> wrong = new ArrayList<>();
    for (int i = 0; i < results.length && wrong.size() < 3; i++) {
      long[] x = rows.get(i);
      long expected = property.model().expected(x, i & 3);
      if (results[i] != expected && !(format.isNan(expected) && format.isNan(results[i]))) {
        wrong.add(
            "%x %x %x mode %d: %x for %x".formatted(x[0], x[1], x[2], i & 3, results[i], expected));
      }
    }
    assertThat(wrong).isEmpty();
  }
}
