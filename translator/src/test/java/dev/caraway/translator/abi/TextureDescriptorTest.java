package dev.caraway.translator.abi;

import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextureDescriptorTest {
  @ParameterizedTest
  @CsvSource({
    "0, f32, 3, 4, 0, false, false, '1, 2 or 4 channels'",
    "0, f64, 1, 4, 0, false, false, cannot have the type f64",
    "0, f32, 1, 0, 0, false, false, extents from 1",
    "0, f32, 1, 5, 0, false, false, 'needs 80 bytes, but its buffer has 64'",
    "0, f32, 1, 2, 20, false, false, needs 68 bytes",
    "0, f32, 1, 4, 8, false, false, at least 16",
    "2, f32, 1, 2, 0, false, false, multiple of its texel",
    "0, u8, 1, 4, 0, true, false, for linear filtering",
    "0, i32, 1, 4, 0, false, true, cannot be read as normalized"
  })
  void aTextureThatCannotExistSaysWhy(
      long offset,
      String type,
      int channels,
      int width,
      long pitch,
      boolean linear,
      boolean normalized,
      String reason) {
    assertThatIllegalArgumentException()
        .isThrownBy(
            () ->
                new TextureDescriptor(
                    offset,
                    64,
                    TextureDescriptor.Element.named(type),
                    channels,
                    List.of(width, 4),
                    pitch,
                    linear,
                    List.of(),
                    false,
                    normalized))
        .withMessageContaining(reason);
  }
}
