import dev.caraway.client.Arg;
import dev.caraway.client.Block;
import dev.caraway.client.CarawayClient;
import dev.caraway.client.Grid;
import dev.caraway.client.JobResult;
import dev.caraway.client.Kernel;
import java.net.URI;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;

/** Multiplies two random matrices, and compares the product with Java's own. */
public class MatMul {
  private static final int M = 300;
  private static final int K = 200;
  private static final int N = 250;

  public static void main(String[] args) {
    float[] a = smallIntegers(M * K);
    float[] b = smallIntegers(K * N);
    float[] c = new float[M * N];

    try (CarawayClient client = connect()) {
      Kernel matmul = client.compile(Path.of("examples/matmul.cu")).kernel("matmul");
      Block block = Block.of(16, 16);
      Arg[] arguments = {Arg.in(a), Arg.in(b), Arg.out(c), Arg.i32(M), Arg.i32(K), Arg.i32(N)};
      JobResult result = matmul.run(Grid.covering(N, M, block), block, arguments);
      System.out.printf("%.0f microseconds on %s%n", result.deviceMicros(), result.deviceId());
    }

    float[] expected = new float[M * N];
    for (int i = 0; i < expected.length; i++) {
      for (int j = 0; j < K; j++) {
        expected[i] += a[i / N * K + j] * b[j * N + i % N];
      }
    }
    System.out.println("Equal to Java's product: " + Arrays.equals(c, expected));
  }

  /** Their products and sums are exact, in any order. */
  private static float[] smallIntegers(int count) {
    Random random = new Random();
    float[] values = new float[count];
    for (int i = 0; i < count; i++) {
      values[i] = random.nextInt(10);
    }
    return values;
  }

  private static CarawayClient connect() {
    String server = System.getenv().getOrDefault("CARAWAY_SERVER", "http://localhost:8080");
    String key = System.getenv("CARAWAY_KEY");
    CarawayClient.Builder builder = CarawayClient.builder(URI.create(server));
    return (key == null ? builder : builder.key(key)).build();
  }
}
