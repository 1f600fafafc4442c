package dev.caraway.translator.pass;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caraway.translator.KernelOptions;
import dev.caraway.translator.Targets;
import dev.caraway.translator.abi.Slowdown;
import dev.caraway.translator.module.DeviceModule;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A loop needs the scheduler if it can wait for another thread, and only then. */
class PollingLoopsTest {
  private static boolean isScheduled(String body) {
    DeviceModule module =
        DeviceModule.load(
            """
            .version 8.0
            .target sm_80
            .address_size 64
            .entry k(.param .u64 first, .param .u64 second) {
              .reg .b64 p, q; .reg .b32 i, own, seen, found; .reg .pred c, d;
              ld.param.u64 p, [first]; ld.param.u64 q, [second];
              mov.u32 own, %tid.x; mov.u32 i, 0; mov.u32 seen, 0;
            """
                + body
                + " END: st.global.u32 [q], seen; }",
            "k.ptx");
    return module
        .bind(module.kernels().get(0), Targets.CPU, KernelOptions.DEFAULT)
        .program()
        .slowdowns()
        .stream()
        .anyMatch(slowdown -> slowdown.kind() == Slowdown.Kind.THREAD_SCHEDULER);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        // A maximum, which gives up once it sees a larger value.
        """
        L: setp.ge.u32 c, seen, own; @c bra END;
        atom.global.cas.b32 found, [p], seen, own; setp.eq.u32 c, found, seen; @c bra END;
        mov.u32 seen, found; bra L;""",
        // The same with one branch, inside a counted loop.
        """
        O: mov.u32 seen, 0;
        L: atom.global.cas.b32 found, [p], seen, own; setp.ne.u32 c, found, seen;
        setp.lt.and.u32 c, found, own, c; mov.u32 seen, found; @c bra L;
        add.u32 i, i, 1; setp.lt.u32 c, i, own; @c bra O;""",
        // A counted loop that appends to a list while it has room.
        """
        L: atom.global.add.u32 found, [p], 1; setp.ge.u32 c, found, 99; @c bra NEXT;
        st.global.u32 [q], found;
        NEXT: add.u32 i, i, 1; setp.lt.u32 c, i, own; @c bra L;"""
      })
  void theseCannotWait(String body) {
    assertThat(isScheduled(body)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "L: atom.global.cas.b32 found, [p], 0, 1; setp.ne.u32 c, found, 0; @c bra L;",
        // It also goes round after a swap that succeeded.
        """
        L: atom.global.cas.b32 found, [p], seen, seen; mov.u32 seen, found;
        setp.ne.u32 c, found, own; @c bra L;""",
        // Retries inside a loop that waits for a bit to clear.
        """
        O: mov.u32 seen, 0;
        L: atom.global.cas.b32 found, [p], seen, own; setp.eq.u32 c, found, seen; @c bra END;
        mov.u32 seen, found; and.b32 i, found, 1; setp.eq.u32 c, i, 0; @c bra L;
        bra O;""",
        // A flag in a register says that the lock was taken.
        """
        L: atom.global.exch.b32 found, [p], 1; setp.ne.u32 c, found, 0; @c bra NEXT;
        st.global.u32 [q], own; mov.u32 i, 1;
        NEXT: setp.eq.u32 c, i, 0; @c bra L;""",
        // A flag in memory does.
        """
        L: atom.global.exch.b32 found, [p], 1; setp.ne.u32 c, found, 0; @c bra NEXT;
        st.global.u32 [q], 1;
        NEXT: ld.global.u32 i, [q]; setp.eq.u32 c, i, 0; @c bra L;""",
        """
        L: ld.volatile.global.u32 found, [p]; setp.eq.u32 c, found, 0; @c bra L;
        st.global.u32 [q], found; bra L;"""
      })
  void theseMay(String body) {
    assertThat(isScheduled(body)).isTrue();
  }
}
