package dev.caraway.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caraway.server.testing.Api;
import dev.caraway.server.testing.Kernels;
import dev.caraway.server.testing.Reply;
import dev.caraway.server.testing.ServerProcess;
import dev.caraway.testing.Slow;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Slow
@Timeout(600)
class LargeKernelTest {
  private static String chain(int instructions) {
    return ".version 7.8\n.target sm_80\n.address_size 64\n.visible .entry chain(.param .u64 out) {\n"
        + ".reg .b32 a, b; .reg .b64 p; ld.param.u64 p, [out]; ld.global.u32 a, [p]; mov.u32 b, %tid.x;\n"
        + "mad.lo.u32 a, a, b, 3;\nxor.b32 b, b, a;\n".repeat(instructions / 2)
        + "st.global.u32 [p], b; ret; }";
  }

  @Test
  void aLongKernelRunsAsADraftUnlessItsLaunchIsLarge(@TempDir Path data) throws Exception {
    try (ServerProcess server = new ServerProcess(data, List.of())) {
      Api api = server.api();
      String small = new Kernels(api.upload("chain.ptx", chain(6000)).id()).onOut("chain");
      int a = 0;
      int b = 0;
      for (int i = 0; i < 3000; i++) {
        a = a * b + 3;
        b ^= a;
      }
      Reply draft = api.post("/v1/jobs", small).expect(200);
      assertThat(draft.at("/outputs/out/data")).isEqualTo("[" + b + "]");
      assertThat(draft.at("/steps/0/cache")).isEqualTo("miss");

      String wide = small.replace("\"grid\": [1]", "\"grid\": [10000]");
      assertThat(api.post("/v1/jobs", wide).expect(200).at("/steps/0/cache")).isEqualTo("miss");
      Reply optimised = api.post("/v1/jobs", small).expect(200);
      assertThat(optimised.at("/outputs/out/data")).isEqualTo("[" + b + "]");
      assertThat(optimised.at("/steps/0/cache")).isEqualTo("memory");
    }
  }

  @Test
  void aKernelTooLargeForTheHeapIsRefusedAndTheServerGoesOn(@TempDir Path data) throws Exception {
    try (ServerProcess server =
        new ServerProcess(data, List.of("-Xmx256m", "-XX:+ExitOnOutOfMemoryError"))) {
      Api api = server.api();
      Reply upload = api.upload("chain.ptx", chain(300_000));
      Reply refusal =
          upload.status() == 201
              ? api.post("/v1/jobs", new Kernels(upload.id()).onOut("chain"))
              : upload;
      assertThat(refusal.expect(413).at("/detail")).contains("MiB of memory");

      assertThat(api.post("/v1/jobs", Kernels.uploadTo(api).saxpy(2)).at("/outputs/y/data"))
          .isEqualTo(Kernels.saxpyResult(2));
    }
  }
}
