// Barriers, fences, and ways to stop or pause. __syncthreads itself is built into clang.
#pragma once

__CARAWAY_INTRINSIC int __syncthreads_count(int predicate) { return __nvvm_bar0_popc(predicate); }
__CARAWAY_INTRINSIC int __syncthreads_and(int predicate) { return __nvvm_bar0_and(predicate); }
__CARAWAY_INTRINSIC int __syncthreads_or(int predicate) { return __nvvm_bar0_or(predicate); }
__CARAWAY_INTRINSIC void __barrier_sync(unsigned id) { __nvvm_barrier_sync(id); }
__CARAWAY_INTRINSIC void __barrier_sync_count(unsigned id, unsigned threads) {
  __nvvm_barrier_sync_cnt(id, threads);
}
__CARAWAY_INTRINSIC void __syncwarp(unsigned mask = ~0u) { __nvvm_bar_warp_sync(mask); }

__CARAWAY_INTRINSIC void __threadfence_block() { __nvvm_membar_cta(); }
__CARAWAY_INTRINSIC void __threadfence() { __nvvm_membar_gl(); }
__CARAWAY_INTRINSIC void __threadfence_system() { __nvvm_membar_sys(); }

__CARAWAY_INTRINSIC void __nanosleep(unsigned nanoseconds) {
  asm volatile("nanosleep.u32 %0;" : : "r"(nanoseconds) : "memory");
}
__CARAWAY_INTRINSIC void __brkpt() { asm volatile("brkpt;"); }
__CARAWAY_INTRINSIC void __prof_trigger(int) {}
__attribute__((noreturn)) __CARAWAY_INTRINSIC void __trap() {
  asm volatile("trap;" : : : "memory");
  __builtin_unreachable();
}
