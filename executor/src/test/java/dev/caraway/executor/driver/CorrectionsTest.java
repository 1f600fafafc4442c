package dev.caraway.executor.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.caraway.executor.wire.DeviceReport;
import dev.caraway.translator.Dim3;
import dev.caraway.translator.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CorrectionsTest {
  private static final Map<String, String> REPORTED =
      Map.of(
          "serialBlocks",
          "true",
          "ptxArchitecture",
          "90",
          "maxWorkGroupSize",
          "512",
          "maxWorkItemsX",
          "512",
          "localMemoryBytes",
          "65536",
          "FP64",
          "true",
          "FP32_SUBNORMALS",
          "true");

  private static DeviceProperties apply(
      String platform, String name, String profile, String... overrides) {
    return new Corrections(profile, List.of(overrides))
        .apply("id", new DeviceReport(0, 0, platform, "1", name, "22.3.6", REPORTED));
  }

  @Test
  void aProfileOnlyTakesAway() {
    Target target = apply("Portable Computing Language", "cpu", "mali-g610").target();
    assertThat(target.maxWorkGroupSize()).isEqualTo(512);
    assertThat(target.localMemoryBytes()).isEqualTo(32768);
    assertThat(target.features()).containsExactly(Target.Feature.FP32_SUBNORMALS);
    assertThat(target.quirks())
        .containsExactly(
            Target.Quirk.FRAGILE_BARRIERS,
            Target.Quirk.FRAGILE_MATH,
            Target.Quirk.SLOW_OPTIMISER,
            Target.Quirk.COMPILES_AT_LAUNCH);
    assertThat(target.serialBlocks()).isFalse();
    assertThat(target.ptxArchitecture()).isZero();
    assertThat(apply("any", "any", "powervr-rogue").deviations())
        .singleElement()
        .asString()
        .contains("Subnormal");
  }

  @Test
  void aQuirkMayNameVersions() {
    assertThat(apply("rusticl", "llvmpipe", null).target().maxWorkGroupSize()).isEqualTo(32);
    DeviceReport newer = new DeviceReport(0, 0, "rusticl", "1", "llvmpipe", "25.0.7", REPORTED);
    assertThat(new Corrections(null, List.of()).apply("id", newer).target().maxWorkGroupSize())
        .isEqualTo(512);
  }

  @Test
  void quirksFollowTheDriver() {
    Target llvmpipe = apply("rusticl", "llvmpipe (LLVM 15)", null).target();
    assertThat(llvmpipe.quirks())
        .contains(
            Target.Quirk.NO_GOTO,
            Target.Quirk.NO_FMA,
            Target.Quirk.LOOP_LIMIT,
            Target.Quirk.COMPILES_AT_LAUNCH);
    assertThat(llvmpipe.serialBlocks()).isFalse();
    assertThat(apply("rusticl", "Mali-T860 (Panfrost)", null).target().quirks())
        .contains(Target.Quirk.NO_FMA);
    assertThat(apply("rusticl", "Mali-G52 (Panfrost)", null).target().quirks())
        .containsExactlyInAnyOrder(
            Target.Quirk.LOSES_SIGN_EXTENSION,
            Target.Quirk.LOSES_ZERO_SIGN,
            Target.Quirk.INVENTS_DOUBLES,
            Target.Quirk.FLUSHES_HALVES);
    assertThat(apply("Oclgrind", "Simulator", null).buildOptions()).isEqualTo("-cl-opt-disable");
  }

  @Test
  void theFenceFollowsTheDriverAndAProfileLeavesNvidiaItsOwn() {
    assertThat(apply("any", "any", null).target().deviceFence())
        .isEqualTo(Target.DeviceFence.ATOMICS);
    assertThat(apply("rusticl", "any", "mali-g52").target().deviceFence())
        .isEqualTo(Target.DeviceFence.OPENCL3);
    assertThat(apply("rusticl", "any", "powervr-rogue").target().deviceFence())
        .isEqualTo(Target.DeviceFence.ATOMICS);
    DeviceProperties nvidia = new DeviceProperties(Map.of("deviceFence", "ptx"));
    assertThat(nvidia.heldTo(Profiles.properties("powervr-rogue")).values())
        .containsEntry("deviceFence", "ptx");
  }

  @Test
  void theWatchdogAndTheClockFollowTheDriver() {
    assertThat(apply("rusticl", "Mali-G52 (Panfrost)", null).target().watchdogMillis())
        .isEqualTo(500);
    assertThat(apply("rusticl", "llvmpipe (LLVM 15)", null).target().watchdogMillis()).isZero();
    assertThat(apply("any", "any", "mali-g610").target().watchdogMillis()).isEqualTo(500);
    assertThat(apply("rusticl", "Mali", "powervr-rogue").target().watchdogMillis()).isEqualTo(500);
    assertThat(apply("Apple", "Apple M1", null).clockNanos()).isBetween(41.66, 41.67);
    assertThat(apply("Apple", "AMD Radeon Pro 560", null).clockNanos()).isOne();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "AMD Radeon RX 580 Series (radeonsi, polaris10, LLVM 19.1.7, DRM 3.61) | true",
        "RENOIR (renoir, LLVM 15.0.7, DRM 3.54) | true",
        "AMD Radeon RX 5700 XT (radeonsi, navi10, ACO, DRM 3.61) | true",
        "AMD Radeon RX 6800 (radeonsi, navi21, ACO, DRM 3.61) | false"
      })
  void mesaHasASlowFmaOnAmdBeforeRdna2(String name, boolean slow) {
    assertThat(apply("rusticl", name, null).target().has(Target.Quirk.SLOW_FMA)).isEqualTo(slow);
  }

  @ParameterizedTest
  @CsvSource({"400, 8, 400", "1090, 21, 1090", "6400, 32, 3200"})
  void slabsFollowTheMemoryWithinTheRoomForArguments(long memory, int slabs, long usable) {
    DeviceProperties device =
        apply(
            "any",
            "any",
            null,
            "maxParameterBytes=1024",
            "maxBufferBytes=100",
            "memoryBytes=" + memory);
    assertThat(device.target().slabs()).isEqualTo(slabs);
    assertThat(device.limits().memoryBytes()).isEqualTo(usable);
  }

  static Set<String> properties() {
    return DeviceProperties.names();
  }

  @ParameterizedTest
  @MethodSource("properties")
  void everyPropertyIsDocumentedAndAnOverrideOfItOutranksQuirksAndProfiles(String name)
      throws IOException {
    assertThat(Files.readString(Path.of("../docs/boards.md"))).contains("`" + name + "`");
    Set<List<Object>> devices = new HashSet<>();
    for (String value : List.of("true", "false", "0", "1", "2", "cpu", "gpu", "ptx", "opencl2")) {
      if (catchThrowable(() -> DeviceProperties.check(name, value)) == null) {
        DeviceProperties device =
            apply(
                "rusticl",
                "llvmpipe",
                "mali-t860",
                "ptxArchitecture=90",
                "memoryBytes=9",
                "maxBufferBytes=9",
                name + "=" + value);
        devices.add(
            List.of(
                device.target(),
                device.limits(),
                device.kind(),
                device.buildOptions(),
                device.registersPerBlock(),
                device.clockNanos()));
      }
    }
    assertThat(devices).hasSizeGreaterThan(1);
  }

  @Test
  void overridesReachTheDevicesThatTheyName() {
    Target target =
        apply(
                "any",
                "Big GPU",
                null,
                "ptxArchitecture=0",
                "Big:NO_GOTO=true",
                "id:FP64=false",
                "Small:NO_FMA=true")
            .target();
    assertThat(target.ptxArchitecture()).isZero();
    assertThat(target.quirks()).containsExactly(Target.Quirk.NO_GOTO);
    assertThat(target.has(Target.Feature.FP64)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"fp65=true", "FP64=1", "maxWorkGroupSize=0", "FP64"})
  void badOverridesAreRefused(String override) {
    assertThatThrownBy(() -> new Corrections(null, List.of(override)))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void profilesStandAloneAndAnUnknownOneListsTheRest() {
    assertThat(Profiles.target("mali-g52").maxWorkItemSizes()).isEqualTo(new Dim3(384, 384, 384));
    assertThatThrownBy(() -> Profiles.target("mali"))
        .hasMessageContaining("mali-t860, mali-g52, mali-g610, powervr-rogue");
  }
}
