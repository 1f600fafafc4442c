package dev.caraway.translator.library;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caraway.translator.KernelOptions;
import dev.caraway.translator.Target;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RuntimeLibraryTest {
  @Test
  void givesOnlyThePreludeForOpenClsOwnFunctions() {
    assertThat(definitions("sin", LibraryRunner.CPU))
        .singleElement()
        .asString()
        .contains("FP_CONTRACT OFF");
  }

  @Test
  void putsEachDefinitionAfterThoseItUses() {
    assertThat(String.join("\n", definitions("u64_rem", LibraryRunner.BARE)))
        .containsSubsequence("ulong u64_reciprocal(", "ulong u64_div(", "ulong u64_rem(")
        .doesNotContain("f32_", "//", "#if");
  }

  @Test
  void choosesTheVariantForTheTarget() {
    assertThat(String.join("\n", definitions("f32_div", LibraryRunner.CPU)))
        .doesNotContain("f32_div_rounded");
    assertThat(String.join("\n", definitions("f32_div", LibraryRunner.BARE)))
        .contains("f32_div_rounded");
  }

  @Test
  void usesNoDoubleWhereTheDeviceHasNone() {
    Set<String> all = RuntimeLibrary.names(LibraryRunner.BARE, KernelOptions.DEFAULT);
    assertThat(RuntimeLibrary.definitions(all, LibraryRunner.BARE, KernelOptions.DEFAULT))
        .hasSize(all.size() + 1)
        .noneMatch(text -> text.matches("(?s).*\\b(double|as_double|fma)\\b.*"));
  }

  private static List<String> definitions(String name, Target target) {
    return RuntimeLibrary.definitions(List.of(name), target, KernelOptions.DEFAULT);
  }
}
