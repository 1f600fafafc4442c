// Part of cooperative_groups.h: groups of any lanes of a warp.
#pragma once

namespace cooperative_groups {
class coalesced_group : public thread_group {
 public:
  __CARAWAY_DEVICE explicit coalesced_group(unsigned __members, unsigned __rank = 0,
                                            unsigned __siblings = 1)
      : thread_group(__members), __meta_rank(__rank), __meta_size(__siblings) {}

  __CARAWAY_DEVICE void sync() const { __syncwarp(__mask); }
  __CARAWAY_DEVICE unsigned thread_rank() const { return __popc(__mask & __lanes_below()); }
  __CARAWAY_DEVICE unsigned num_threads() const { return __popc(__mask); }
  __CARAWAY_DEVICE unsigned size() const { return num_threads(); }
  __CARAWAY_DEVICE unsigned meta_group_rank() const { return __meta_rank; }
  __CARAWAY_DEVICE unsigned meta_group_size() const { return __meta_size; }

  template <class _Type> __CARAWAY_DEVICE _Type shfl(_Type __value, unsigned __rank) const {
    return __caraway::__shuffle_idx(__mask, __value, __fns(__mask, 0, __rank + 1), 32);
  }
  template <class _Type> __CARAWAY_DEVICE _Type shfl_up(_Type __value, unsigned __delta) const {
    unsigned __rank = thread_rank();
    return shfl(__value, __delta <= __rank ? __rank - __delta : __rank);
  }
  template <class _Type> __CARAWAY_DEVICE _Type shfl_down(_Type __value, unsigned __delta) const {
    unsigned __rank = thread_rank();
    return shfl(__value, __delta < num_threads() - __rank ? __rank + __delta : __rank);
  }

  __CARAWAY_DEVICE int any(int __predicate) const { return __any_sync(__mask, __predicate); }
  __CARAWAY_DEVICE int all(int __predicate) const { return __all_sync(__mask, __predicate); }
  __CARAWAY_DEVICE unsigned ballot(int __predicate) const {
    return __by_rank(__ballot_sync(__mask, __predicate));
  }
  template <class _Type> __CARAWAY_DEVICE unsigned match_any(_Type __value) const {
    return __by_rank(__caraway::__match_any(__mask, __value));
  }
  template <class _Type> __CARAWAY_DEVICE unsigned match_all(_Type __value, int& __same) const {
    unsigned __peers = __caraway::__match_all(__mask, __value);
    __same = __peers != 0;
    return __by_rank(__peers);
  }

 private:
  // Moves each member's bit from its lane to its rank.
  __CARAWAY_DEVICE unsigned __by_rank(unsigned __lanes) const {
    unsigned __ranks = 0, __bit = 1;
    for (unsigned __rest = __mask; __rest; __rest &= __rest - 1, __bit <<= 1) {
      if (__lanes & __rest & -__rest) __ranks |= __bit;
    }
    return __ranks;
  }

  unsigned __meta_rank, __meta_size;
};

__CARAWAY_DEVICE coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }

// The members of `mask` whose ranks fall in the same run of `size` as this thread's.
__CARAWAY_DEVICE unsigned __run_of_members(unsigned __mask, unsigned __size) {
  unsigned __first = __popc(__mask & __lanes_below()) & -__size, __run = 0, __rank = 0;
  for (unsigned __rest = __mask; __rest; __rest &= __rest - 1, ++__rank) {
    if (__rank - __first < __size) __run |= __rest & -__rest;
  }
  return __run;
}

__CARAWAY_DEVICE coalesced_group tiled_partition(const coalesced_group& __parent, unsigned __size) {
  return coalesced_group(__run_of_members(__parent.__mask, __size), __parent.thread_rank() / __size,
                         (__parent.num_threads() + __size - 1) / __size);
}

__CARAWAY_DEVICE thread_group tiled_partition(const thread_group& __parent, unsigned __size) {
  if (__size == 0 || __size > 32 || __size & (__size - 1)) __trap();
  if (__parent.__mask) return thread_group(__run_of_members(__parent.__mask, __size));
  unsigned __members = min(__size, __block_size() - (__rank_in_block() & -__size));
  return thread_group(~0u >> (32 - __members) << (__lane() & -__size));
}

template <class _Group, class _Label>
__CARAWAY_DEVICE coalesced_group labeled_partition(const _Group& __parent, _Label __label) {
  unsigned __peers = __caraway::__match_any(__parent.__mask, __label);
  unsigned __leader = __peers & -__peers;
  unsigned __leaders = __ballot_sync(__parent.__mask, __leader == 1u << __lane());
  return coalesced_group(__peers, __popc(__leaders & (__leader - 1)), __popc(__leaders));
}

template <class _Group>
__CARAWAY_DEVICE coalesced_group binary_partition(const _Group& __parent, bool __side) {
  unsigned __chosen = __ballot_sync(__parent.__mask, __side);
  bool __split = __chosen != 0 && __chosen != __parent.__mask;
  return coalesced_group(__side ? __chosen : __parent.__mask ^ __chosen, __split && __side,
                         1 + __split);
}
}  // namespace cooperative_groups
