package dev.caraway.translator.abi;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrintBufferTest {
  private static final int RECORDS = 2048;

  /** A buffer with one call, whose only argument follows the format. */
  private static ByteBuffer printed(String format, long argument) {
    ByteBuffer buffer = ByteBuffer.allocate(RECORDS + 64).order(ByteOrder.LITTLE_ENDIAN);
    buffer.putInt(0, 64).position(RECORDS).putInt(64).put(format.getBytes(StandardCharsets.UTF_8));
    return (format.matches(".*(l.|[aAeEfgGp])")
            ? buffer.putLong(argument)
            : buffer.putInt((int) argument))
        .clear();
  }

  /** The texts are glibc's. */
  @ParameterizedTest
  @CsvSource({
    "%.0f, 2.5, 2",
    "%.2f, 1.005, 1.00",
    "%#.0f, 3, 3.",
    "%08.2f, -1.5, -0001.50",
    "%f, -0.0, -0.000000",
    "%.20f, 0.1, 0.10000000000000000555",
    "%e, 0, 0.000000e+00",
    "%.1E, 9.96e99, 1.0E+100",
    "%g, 100000, 100000",
    "%g, 999999.5, 1e+06",
    "%g, 0.0001, 0.0001",
    "%g, 0.00001, 1e-05",
    "%#.3g, 1, 1.00",
    "%.0g, 25, 2e+01",
    "%a, 1, 0x1p+0",
    "%.1a, 1.99, 0x2.0p+0",
    "%A, 4.9e-324, 0X0.0000000000001P-1022",
    "%+05f, Infinity, ' +inf'",
    "%G, NaN, NAN"
  })
  void floatsAreRoundedFromTheirExactValue(String format, double value, String text) {
    assertThat(PrintBuffer.decode(printed(format, Double.doubleToLongBits(value))).stdout())
        .isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource({
    "%u, -1, 4294967295",
    "%lld, -9223372036854775808, -9223372036854775808",
    "%hd, 70000, 4464",
    "%#o, 8, 010",
    "%#06X, 255, 0X00FF",
    "%#x, 0, 0",
    "%.0d, 0, ''",
    "%06.3d, -7, '  -007'",
    "%- 4d, 7, ' 7  '",
    "%3c, 65, '  A'",
    "%p, 0, (nil)",
    "%p, 4096, 0x1000"
  })
  void integersFollowTheirFlags(String format, long value, String text) {
    assertThat(PrintBuffer.decode(printed(format, value)).stdout()).isEqualTo(text);
  }

  @Test
  void droppedCallsAreReported() {
    PrintBuffer.Output output = PrintBuffer.decode(printed("%d", 5).putInt(4, 3));
    assertThat(output.stdout()).isEqualTo("5\n[the printf buffer is full: 3 calls were dropped]\n");
    assertThat(PrintBuffer.decode(printed("%2000000000d", 5)).droppedCalls()).isEqualTo(1);
  }

  @Test
  void aBufferThatAKernelOverwroteStillDecodes() {
    Random random = new Random(1);
    String alphabet = "%%%*.-#0159lhdsgfaepc\u00ff";
    for (int round = 0; round < 2000; round++) {
      ByteBuffer buffer = printed("", 0).putInt(0, random.nextInt()).putInt(8, 1);
      for (int i = RECORDS + 4; i < buffer.limit(); i++) {
        buffer.put(i, (byte) alphabet.charAt(random.nextInt(alphabet.length())));
      }
      assertThat(PrintBuffer.usedBytes(buffer)).isBetween(RECORDS, PrintBuffer.BYTES);
      assertThat(PrintBuffer.decode(buffer).assertion()).endsWith("failed.");
    }
  }
}
