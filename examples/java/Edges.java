import dev.caraway.client.Arg;
import dev.caraway.client.Block;
import dev.caraway.client.CarawayClient;
import dev.caraway.client.Grid;
import dev.caraway.client.Kernel;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import javax.imageio.ImageIO;

/** Finds the edges in a PNG or JPEG image: Edges IN OUT.png */
public class Edges {
  public static void main(String[] args) throws IOException {
    BufferedImage image = ImageIO.read(new File(args[0]));
    int width = image.getWidth();
    int height = image.getHeight();
    byte[] grey = new byte[width * height];
    for (int i = 0; i < grey.length; i++) {
      int rgb = image.getRGB(i % width, i / width);
      grey[i] = (byte) (((rgb >> 16 & 255) + 2 * (rgb >> 8 & 255) + (rgb & 255)) / 4);
    }

    BufferedImage result = new BufferedImage(width, height, BufferedImage.TYPE_BYTE_GRAY);
    byte[] pixels = ((DataBufferByte) result.getRaster().getDataBuffer()).getData();
    try (CarawayClient client = connect()) {
      Kernel edges = client.compile(Path.of("examples/edges.cu")).kernel("edges");
      Block block = Block.of(16, 16);
      Grid grid = Grid.covering(width, height, block);
      edges.run(grid, block, Arg.in(grey), Arg.out(pixels), Arg.i32(width), Arg.i32(height));
    }
    ImageIO.write(result, "png", new File(args[1]));
    System.out.println("Wrote " + args[1]);
  }

  private static CarawayClient connect() {
    String server = System.getenv().getOrDefault("CARAWAY_SERVER", "http://localhost:8080");
    String key = System.getenv("CARAWAY_KEY");
    CarawayClient.Builder builder = CarawayClient.builder(URI.create(server));
    return (key == null ? builder : builder.key(key)).build();
  }
}
