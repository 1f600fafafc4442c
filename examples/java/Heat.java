import dev.caraway.client.Arg;
import dev.caraway.client.Block;
import dev.caraway.client.CarawayClient;
import dev.caraway.client.CompiledModule;
import dev.caraway.client.DeviceBuffer;
import dev.caraway.client.ElementType;
import dev.caraway.client.Grid;
import dev.caraway.client.Job;
import dev.caraway.client.Kernel;
import dev.caraway.client.Session;
import dev.caraway.client.Step;
import java.net.URI;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.IntStream;

/** Lets a hot spot cool on a plate. The plate stays on the device, in a session. */
public class Heat {
  private static final int SIZE = 64;
  private static final int CENTRE = SIZE / 2 * SIZE + SIZE / 2;

  public static void main(String[] args) {
    try (CarawayClient client = connect();
        Session session = client.openSession()) {
      CompiledModule heat = client.compile(Path.of("examples/heat.cu"));
      DeviceBuffer plate = session.allocate("plate", ElementType.F32, SIZE * SIZE);
      DeviceBuffer spare = session.allocate("spare", ElementType.F32, SIZE * SIZE);
      session.run(
          Step.write(heat.symbol("diffusivity"), Arg.f32(0.2f)),
          Step.write(plate.plus(CENTRE * Float.BYTES), Arg.f32(1000)));

      Kernel spread = heat.kernel("spread");
      Block block = Block.of(16, 16);
      Grid grid = Grid.covering(SIZE, SIZE, block);
      Job.Builder hundredSteps = Job.builder().summaryOnly();
      for (int i = 0; i < 50; i++) {
        hundredSteps.step(spread.launch(grid, block, plate, spare, Arg.i32(SIZE)));
        hundredSteps.step(spread.launch(grid, block, spare, plate, Arg.i32(SIZE)));
      }

      for (int step = 100; step <= 500; step += 100) {
        session.run(hundredSteps.build());
        float[] cells = plate.readFloats();
        double total = IntStream.range(0, cells.length).mapToDouble(i -> cells[i]).sum();
        System.out.printf(
            Locale.ROOT, "step %d: centre %.3f, total %.1f%n", step, cells[CENTRE], total);
      }
    }
  }

  private static CarawayClient connect() {
    String server = System.getenv().getOrDefault("CARAWAY_SERVER", "http://localhost:8080");
    String key = System.getenv("CARAWAY_KEY");
    CarawayClient.Builder builder = CarawayClient.builder(URI.create(server));
    return (key == null ? builder : builder.key(key)).build();
  }
}
