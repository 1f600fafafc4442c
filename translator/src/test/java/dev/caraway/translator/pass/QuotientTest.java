package dev.caraway.translator.pass;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caraway.translator.Position;
import dev.caraway.translator.analysis.Range;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import java.util.Optional;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class QuotientTest {
  private static final long BY_38 = 0x6bca1af3L;

  private final Builder builder = new Builder(new Graph(new Position("k.ptx", 1, 1)));
  private final Value dividend = builder.coordinate(Op.THREAD_INDEX, 0);

  @Test
  void bothOfNvccsSpellingsAreRecognised() {
    Value signed = builder.op(Op.SHR_S, builder.op(Op.MUL_HI_S, dividend, BY_38), 4);
    Value wide = builder.op(Op.MUL, builder.resize(dividend, Type.I64, false), BY_38);
    assertThat(Quotient.of(signed)).contains(new Quotient(dividend, BY_38, 36));
    assertThat(Quotient.of(builder.op(Op.SHR_U, wide, 36))).isEqualTo(Quotient.of(signed));
    assertThat(Quotient.of(wide)).isEmpty();
    assertThat(Quotient.of(builder.op(Op.MUL_HI_S, dividend, 0x92492493L))).isEmpty();
  }

  @Test
  void onlyASmallNaturalDividendIsNarrowed() {
    Quotient quotient = new Quotient(dividend, BY_38, 36);
    assertThat(quotient.narrowed(new Range(0, 1443))).isPresent();
    assertThat(quotient.narrowed(new Range(-1, 1443))).isEmpty();
    assertThat(quotient.narrowed(new Range(0, 1 << 24))).isEmpty();
  }

  /** Some of the factors are no divisor's, as in a program's own scaling. */
  @Test
  void aNarrowedQuotientIsTheSameThroughoutItsRange() {
    Random random = new Random(1);
    int narrowed = 0;
    for (int i = 0; i < 2000; i++) {
      long divisor = 2L + random.nextInt(1 << (1 + random.nextInt(14)));
      int shift = 31 + (64 - Long.numberOfLeadingZeros(divisor - 1));
      long error = random.nextBoolean() ? 1 : random.nextInt(1 << 20) - (1L << 19);
      long factor = Math.min(0xffffffffL, (1L << shift) / divisor + error);
      int most = random.nextInt(1 << (1 + random.nextInt(17)));
      Optional<Quotient> narrow =
          new Quotient(dividend, factor, shift).narrowed(new Range(0, most));
      if (narrow.isPresent()) {
        narrowed++;
        Quotient small = narrow.get();
        assertThat(
                LongStream.rangeClosed(0, most)
                    .filter(
                        x -> (x * factor) >>> shift != (int) (x * small.factor()) >>> small.shift())
                    .findFirst())
            .as("%s >> %s up to %s", factor, shift, most)
            .isEmpty();
      }
    }
    assertThat(narrowed).isGreaterThan(1000);
  }
}
