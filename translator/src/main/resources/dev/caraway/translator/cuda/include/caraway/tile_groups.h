// Part of cooperative_groups.h: tiles, whose size is known when compiling.
#pragma once

namespace cooperative_groups {
template <unsigned _Size> class __warp_tile : public thread_group {
 public:
  __CARAWAY_DEVICE __warp_tile() : thread_group(__members()) {}

  static __CARAWAY_DEVICE void sync() { __syncwarp(__members()); }

#define __CARAWAY_TILE_SHUFFLE(name, mode) \
  template <class _Type> static __CARAWAY_DEVICE _Type name(_Type __value, unsigned __source) { \
    return __caraway::__shuffle_##mode(__members(), __value, __source, _Size); \
  }
  __CARAWAY_TILE_SHUFFLE(shfl, idx)
  __CARAWAY_TILE_SHUFFLE(shfl_up, up)
  __CARAWAY_TILE_SHUFFLE(shfl_down, down)
  __CARAWAY_TILE_SHUFFLE(shfl_xor, bfly)

  static __CARAWAY_DEVICE int any(int __predicate) { return __any_sync(__members(), __predicate); }
  static __CARAWAY_DEVICE int all(int __predicate) { return __all_sync(__members(), __predicate); }
  static __CARAWAY_DEVICE unsigned ballot(int __predicate) {
    return (__ballot_sync(__members(), __predicate) & __members()) >> __first_lane();
  }
  template <class _Type> static __CARAWAY_DEVICE unsigned match_any(_Type __value) {
    return __caraway::__match_any(__members(), __value) >> __first_lane();
  }
  template <class _Type> static __CARAWAY_DEVICE unsigned match_all(_Type __value, int& __same) {
    unsigned __peers = __caraway::__match_all(__members(), __value);
    __same = __peers != 0;
    return __peers >> __first_lane();
  }

 private:
  static __CARAWAY_DEVICE unsigned __first_lane() { return _Size == 32 ? 0 : __lane() & -_Size; }
  static __CARAWAY_DEVICE unsigned __members() { return ~0u >> (32 - _Size) << __first_lane(); }
};

// A tile of several warps. There are too few named barriers for all of a block's tiles, so each
// counts its warps' arrivals in shared memory.
template <unsigned _Size> class __multi_warp_tile {
 public:
  static constexpr unsigned __warps = _Size / 32;

  template <class _Parent> static __CARAWAY_DEVICE void __prepare(const _Parent& __parent) {
    __parent.sync();
    if (__rank_in_block() % _Size == 0) __arrivals() = 0;
    __parent.sync();
  }

  static __CARAWAY_DEVICE void sync() {
    __syncwarp();
    if (__lane() == 0) {
      __threadfence_block();
      unsigned __goal = (atomicAdd(&__arrivals(), 1u) & -__warps) + __warps;
      while (int(*(volatile unsigned*)&__arrivals() - __goal) < 0) {
      }
      __threadfence_block();
    }
    __syncwarp();
  }

  // Each warp's lane `source` publishes its value. Call sync() when done with the result.
  template <class _Type>
  static __CARAWAY_DEVICE const _Type* __gather(_Type __value, unsigned __source) {
    __shared__ __caraway::__storage<_Type> __slots[32];
    unsigned __warp = __rank_in_block() / 32;
    if (__lane() == __source) __slots[__warp].__get() = __value;
    sync();
    return &__slots[__warp & -__warps].__get();
  }

  template <class _Type> static __CARAWAY_DEVICE _Type shfl(_Type __value, unsigned __rank) {
    __value = __gather(__value, __rank % 32)[__rank % _Size / 32];
    sync();
    return __value;
  }
  static __CARAWAY_DEVICE int any(int __predicate) {
    const int* __votes = __gather(__any_sync(~0u, __predicate), 0);
    int __result = __any_sync(~0u, __votes[__lane() % __warps]);
    sync();
    return __result;
  }
  static __CARAWAY_DEVICE int all(int __predicate) { return !any(!__predicate); }

 private:
  static __CARAWAY_DEVICE unsigned& __arrivals() {
    __shared__ unsigned __counts[1024 / _Size];
    return __counts[__rank_in_block() / _Size];
  }
};

// Tiles of one size share a base whatever their parent, so that they convert to one another.
template <unsigned _Size, class _Parent = void> class thread_block_tile;

template <unsigned _Size>
class thread_block_tile<_Size, void>
    : public std::conditional_t<(_Size <= 32), __warp_tile<_Size>, __multi_warp_tile<_Size>> {
  static_assert(_Size >= 1 && _Size <= 1024 && (_Size & (_Size - 1)) == 0,
                "a tile's size must be a power of two");

 public:
  __CARAWAY_DEVICE thread_block_tile(unsigned __rank, unsigned __siblings)
      : __meta_rank(__rank), __meta_size(__siblings) {}
  static __CARAWAY_DEVICE unsigned thread_rank() { return __rank_in_block() % _Size; }
  static __CARAWAY_ANYWHERE constexpr unsigned num_threads() { return _Size; }
  static __CARAWAY_ANYWHERE constexpr unsigned size() { return _Size; }
  __CARAWAY_DEVICE unsigned meta_group_rank() const { return __meta_rank; }
  __CARAWAY_DEVICE unsigned meta_group_size() const { return __meta_size; }

 private:
  unsigned __meta_rank, __meta_size;
};

template <unsigned _Size, class _Parent>
class thread_block_tile : public thread_block_tile<_Size, void> {
 public:
  __CARAWAY_DEVICE explicit thread_block_tile(const _Parent& __parent)
      : thread_block_tile<_Size, void>(__parent.thread_rank() / _Size,
                                       (__parent.num_threads() + _Size - 1) / _Size) {
    if constexpr (_Size > 32) this->__prepare(__parent);
  }
};

template <unsigned _Size, class _Parent>
__CARAWAY_DEVICE thread_block_tile<_Size, _Parent> tiled_partition(const _Parent& __parent) {
  return thread_block_tile<_Size, _Parent>(__parent);
}

__CARAWAY_DEVICE thread_block_tile<1> this_thread() { return {0, 1}; }

namespace experimental {
using cooperative_groups::this_thread_block;
using cooperative_groups::tiled_partition;
template <unsigned _Bytes = 8, unsigned _Size = 1024>
using block_tile_memory = cooperative_groups::block_tile_memory<_Size>;
}  // namespace experimental
}  // namespace cooperative_groups
