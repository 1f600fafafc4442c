package dev.caraway.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;

class MultipartTest {
  @Property(tries = 200)
  void readsWhatItWrote(
      @ForAll byte[] binary, @ForAll @Chars({'\r', '\n', '-', 'c'}) String nearly) {
    MultipartWriter form = new MultipartWriter();
    form.addFile("a", "other", Data.of(binary));
    form.addJson("b", nearly.getBytes(UTF_8));
    Body body = form.finish();
    byte[] bytes = new byte[(int) body.size()];
    body.pieces().get(0).read(0, bytes.length).get(bytes);

    assertThat(MultipartReader.read(body.contentType(), bytes))
        .isEqualTo(Map.of("a", ByteBuffer.wrap(binary), "b", UTF_8.encode(nearly)));
    byte[] cut = Arrays.copyOf(bytes, bytes.length - 4);
    assertThatThrownBy(() -> MultipartReader.read(body.contentType(), cut))
        .hasMessageContaining("cut short");
  }
}
