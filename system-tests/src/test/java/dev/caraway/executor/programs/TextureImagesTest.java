package dev.caraway.executor.programs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caraway.testing.Slow;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Without a filter any driver's images are exact, so they must give what software does. */
@Slow
class TextureImagesTest {
  private static final String PLAIN = "'type': 'f32', 'size': [4, 4]";

  private final List<String> steps = new ArrayList<>();
  private final List<String> outputs = new ArrayList<>();

  private void launch(String kernel, String block, String arguments) {
    steps.add(
        "{'op': 'launch', 'kernel': '%s', 'grid': [1], 'block': [%s], 'args': [%s]}"
            .formatted(kernel, block, arguments));
  }

  private void read(String kernel, String texture) {
    String output = "out" + outputs.size();
    outputs.add(output);
    launch(
        kernel,
        kernel.equals("volume") ? "64" : "6, 5",
        "{'texture': {'buffer': 'texels', %s}}, {'buffer': '%s'}".formatted(texture, output));
  }

  private String job() {
    return ("{'module': 'm', 'buffers': {'texels': {'type': 'f32', 'data': %s},"
            + " 'pointer': {'type': 'u64', 'count': 1}, %s}, 'steps': %s, 'outputs': %s}")
        .formatted(
            IntStream.range(0, 64).mapToObj(i -> i * -1.37f - 1).toList(),
            outputs.stream()
                .map(name -> "'" + name + "': {'type': 'u8', 'count': 480}")
                .collect(Collectors.joining(", ")),
            steps,
            outputs.stream().map(name -> "'" + name + "'").toList())
        .replace('\'', '"');
  }

  @Test
  void imagesGiveWhatSoftwareDoesAndFollowEveryChange(@TempDir Path data) throws IOException {
    read("floats", PLAIN);
    launch("change", "16", "{'buffer': 'texels'}");
    read("floats", PLAIN);
    launch("keep", "1", "{'buffer': 'texels'}, {'buffer': 'pointer'}");
    read("floats", PLAIN);
    launch("change_kept", "16", "{'buffer': 'pointer'}");
    read("floats", PLAIN);
    steps.add("{'op': 'fill', 'to': {'buffer': 'texels'}, 'value': {'f32': 7}, 'count': 2}");
    read("floats", PLAIN);
    steps.add(
        "{'op': 'copy', 'from': {'buffer': 'texels', 'offset': 128}, 'to': {'buffer': 'texels'},"
            + " 'bytes': 16}");
    read("floats", PLAIN);
    read("floats", PLAIN + ", 'address': 'border'");
    read("floats", PLAIN + ", 'address': ['border', 'clamp']");
    read("floats", PLAIN + ", 'channels': 4");
    read("floats", "'type': 'f32', 'size': [3, 4], 'pitch': 32, 'offset': 16");
    read("words", "'type': 'i8', 'size': [4, 4], 'channels': 4");
    // Too few threads for a copy, until the texels are read again.
    read("words", "'type': 'u8', 'size': [16, 16]");
    read("words", "'type': 'u8', 'size': [16, 16]");
    read("words", "'type': 'u16', 'size': [4, 4]");
    read("volume", "'type': 'f32', 'size': [2, 2, 2], 'normalizedCoords': true, 'address': 'wrap'");

    String ptx = Jobs.compile("images.cu");
    try (Jobs software = Jobs.overriding(data.resolve("software"), List.of());
        Jobs images = Jobs.overriding(data.resolve("images"), List.of("EXACT_IMAGES=true"))) {
      Jobs.Outcome expected = software.run("images.cu", ptx, job());
      Jobs.Outcome outcome = images.run("images.cu", ptx, job());
      for (String output : outputs) {
        assertThat(outcome.words(output)).as(output).containsExactly(expected.words(output));
      }
    }
  }
}
