package dev.caraway.executor.driver;

import static dev.caraway.executor.driver.ExtensionSurvey.DOT_PRODUCT_CAPABILITIES;
import static dev.caraway.executor.driver.ExtensionSurvey.DOUBLE_ATOMIC_CAPABILITIES;
import static dev.caraway.executor.driver.ExtensionSurvey.HALF_FP_CONFIG;
import static dev.caraway.executor.driver.ExtensionSurvey.MAX_NUM_SUB_GROUPS;
import static dev.caraway.executor.driver.ExtensionSurvey.MAX_WORK_GROUP_SIZE;
import static dev.caraway.executor.driver.ExtensionSurvey.SINGLE_ATOMIC_CAPABILITIES;
import static dev.caraway.executor.driver.ExtensionSurvey.SUB_GROUP_SIZES_INTEL;
import static dev.caraway.translator.Target.Extension.ARM_DOT_PRODUCT;
import static dev.caraway.translator.Target.Extension.DOT_PRODUCT;
import static dev.caraway.translator.Target.Extension.EXACT_IMAGES;
import static dev.caraway.translator.Target.Extension.FP16;
import static dev.caraway.translator.Target.Extension.FP16_FMA;
import static dev.caraway.translator.Target.Extension.FP32_ATOMIC_ADD;
import static dev.caraway.translator.Target.Extension.REQUIRED_SUB_GROUP_WIDTH;
import static dev.caraway.translator.Target.Extension.SUB_GROUP_BALLOT;
import static dev.caraway.translator.Target.Extension.SUB_GROUP_SHUFFLE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.caraway.executor.wire.DeviceReport;
import dev.caraway.translator.Target;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExtensionSurveyTest {
  private static final Map<String, String> MALI =
      survey(
          "cl_khr_fp16 cl_khr_subgroups cl_khr_subgroup_ballot cl_arm_core_id"
              + " cl_arm_integer_dot_product_int8",
          Map.of(
              HALF_FP_CONFIG, List.of(0x3fL),
              MAX_WORK_GROUP_SIZE, List.of(1024L),
              MAX_NUM_SUB_GROUPS, List.of(64L)));

  private static final Map<String, String> INTEL =
      survey(
          "cl_intel_required_subgroup_size cl_khr_subgroup_shuffle cl_khr_subgroup_ballot"
              + " cl_khr_integer_dot_product cl_ext_float_atomics",
          Map.of(
              MAX_NUM_SUB_GROUPS, List.of(64L),
              SUB_GROUP_SIZES_INTEL, List.of(16L, 32L),
              DOT_PRODUCT_CAPABILITIES, List.of(3L),
              SINGLE_ATOMIC_CAPABILITIES, List.of(0x70007L),
              DOUBLE_ATOMIC_CAPABILITIES, List.of(0x7L)));

  private static Map<String, String> survey(String names, Map<Integer, List<Long>> answers) {
    return new ExtensionSurvey(
            List.of(names.split(" ")), query -> answers.getOrDefault(query, List.of()), true, true)
        .properties();
  }

  private static Target target(
      String platform, Map<String, String> reported, String profile, String... overrides) {
    DeviceReport report = new DeviceReport(0, 0, platform, "1", "GPU", "1", reported);
    return new Corrections(profile, List.of(overrides))
        .apply("id", report)
        .with(
            Map.of(
                "maxWorkGroupSize", "1",
                "maxWorkItemsX", "1",
                "maxWorkItemsY", "1",
                "maxWorkItemsZ", "1"))
        .target();
  }

  @Test
  void aMaliHasItsOneWidthAndIntelIsAskedForAWarps() {
    Target mali = target("ARM Platform", MALI, null);
    assertThat(mali.extensions())
        .containsExactly(FP16, FP16_FMA, ARM_DOT_PRODUCT, SUB_GROUP_BALLOT);
    assertThat(mali.subGroupWidth()).isEqualTo(16);
    Target intel = target("Intel", INTEL, null);
    assertThat(intel.extensions())
        .containsExactly(
            DOT_PRODUCT,
            FP32_ATOMIC_ADD,
            SUB_GROUP_SHUFFLE,
            SUB_GROUP_BALLOT,
            REQUIRED_SUB_GROUP_WIDTH);
    assertThat(intel.subGroupWidth()).isEqualTo(32);
  }

  @Test
  void aWidthThatTheDriverChoosesOrEmulatesIsNotUsed() {
    Map<Integer, List<Long>> answers =
        Map.of(MAX_WORK_GROUP_SIZE, List.of(1024L), MAX_NUM_SUB_GROUPS, List.of(32L));
    assertThat(survey("cl_khr_subgroups", answers)).isEmpty();
    assertThat(target("Portable Computing Language", INTEL, null).subGroupWidth()).isZero();
  }

  @ParameterizedTest
  @CsvSource({"0x07, true", "0x26, false", "0x25, false", "0x23, false", "0x67, false"})
  void halvesMustBeExactAndInHardware(long config, boolean usable) {
    assertThat(survey("cl_khr_fp16", Map.of(HALF_FP_CONFIG, List.of(config))))
        .isEqualTo(usable ? Map.of("FP16", "true") : Map.of());
  }

  @Test
  void aProfileGivesWhatBothHave() {
    Target g610 = target("Intel", INTEL, "mali-g610");
    assertThat(g610.extensions()).containsExactly(SUB_GROUP_BALLOT, REQUIRED_SUB_GROUP_WIDTH);
    assertThat(g610.subGroupWidth()).isEqualTo(16);
    assertThat(target("Intel", INTEL, "mali-g52").subGroupWidth()).isZero();
    assertThat(target("Portable Computing Language", INTEL, "mali-g610").subGroupWidth()).isZero();
    assertThat(target("ARM Platform", MALI, "mali-g610").extensions())
        .isEqualTo(Profiles.target("mali-g610").extensions());
    assertThat(target("ARM Platform", MALI, "powervr-rogue").extensions()).isEmpty();
  }

  @Test
  void exactImagesGoWithInlinePtx() {
    Map<String, String> nvidia =
        Map.of("ptxArchitecture", "90", "deviceFence", "ptx", "EXACT_IMAGES", "true");
    assertThat(target("NVIDIA", nvidia, null).extensions()).containsExactly(EXACT_IMAGES);
    assertThat(target("NVIDIA", nvidia, null, "ptxArchitecture=0").extensions()).isEmpty();
    assertThat(target("NVIDIA", nvidia, "mali-g610").extensions()).isEmpty();
  }

  @Test
  void theOfferOfAnOlderHostIsReadAsHavingNone() {
    ObjectMapper json = new ObjectMapper();
    Target target = Profiles.target("mali-g610");
    ObjectNode offer = json.valueToTree(target);
    assertThat(json.convertValue(offer, Target.class)).isEqualTo(target);
    offer.remove(List.of("extensions", "subGroupWidth"));
    assertThat(json.convertValue(offer, Target.class))
        .isEqualTo(target.withExtensions(Set.of(), 0));
  }
}
