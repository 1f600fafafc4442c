package dev.caraway.cluster.nats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class NamesTest {
  @Test
  void anyTextsMakeAKeyOfTheirOwn() {
    List<String> texts =
        List.of(
            "",
            "a",
            "b",
            "a.b",
            "*",
            ">",
            "a b",
            "\r\nPUB x 0",
            "é",
            "a".repeat(5000),
            Keys.of("*"));
    List<String> keys =
        texts.stream()
            .flatMap(first -> texts.stream().map(second -> Keys.of(first, second)))
            .toList();
    assertThat(keys)
        .doesNotHaveDuplicates()
        .allMatch(key -> key.matches("[\\w-]{1,65}\\.[\\w-]{1,65}"));
  }

  @Test
  void anAddressIsShownWithoutItsSecrets() {
    assertThat(new NatsSettings("nats://ann:p@ss@hub:1, tls://token@[::1],other", null, null, 1))
        .hasToString("nats://hub:1,tls://[::1]:4222,nats://other:4222");
    assertThatThrownBy(() -> new NatsSettings("http://ann:secret@hub", null, null, 1))
        .hasMessageContaining("nats://HOST:PORT")
        .hasMessageNotContaining("secret");
  }
}
