// What a team does together: the lanes of a warp that share a sub-group. A wide sub-group holds two warps, which may
// be at different places. So it gets only shuffles and ballots, which OpenCL allows a part of a sub-group to call.

#if SUB_GROUPS
inline uint team_has_width(uint size) {
#if WIDE_SUB_GROUPS
  return get_max_sub_group_size() == size || get_max_sub_group_size() == 2 * size;
#else
  return get_max_sub_group_size() == size;
#endif
}

inline uint team_has_place(uint rank, uint size) {
  uint first = sub_group_broadcast(rank, 0u);
  return rank == first + get_sub_group_local_id() && ((first | get_sub_group_size()) & (size - 1)) == 0;
}

inline uint team_barrier(void) {
  sub_group_barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  return 0;
}

inline uint team_shuffle(uint word, uint lane) {
#if WIDE_SUB_GROUPS
  return sub_group_shuffle(word, (get_sub_group_local_id() & 32) | (lane & 31));
#else
  return sub_group_shuffle(word, lane & (get_max_sub_group_size() - 1));
#endif
}

inline uint team_ballot(uint word) {
#if WIDE_SUB_GROUPS
  uint4 lanes = sub_group_ballot(word != 0);
  return get_sub_group_local_id() & 32 ? lanes.y : lanes.x;
#elif SUB_GROUP_BALLOT
  return sub_group_ballot(word != 0).x & ~0u >> (32 - get_max_sub_group_size());
#else
  return sub_group_reduce_add((uint)(word != 0) << get_sub_group_local_id());
#endif
}

inline uint team_partner(uint word, uint distance) {
  return sub_group_shuffle(word, get_sub_group_local_id() ^ distance);
}

inline uint team_reduce_add(uint word, uint size) {
#if WIDE_SUB_GROUPS
  for (uint step = size / 2; step != 0; step /= 2) word += team_partner(word, step);
  return word;
#else
  return sub_group_reduce_add(word);
#endif
}

inline uint team_reduce_min_s(uint word, uint size) {
#if WIDE_SUB_GROUPS
  for (uint step = size / 2; step != 0; step /= 2) word = min((int)word, (int)team_partner(word, step));
  return word;
#else
  return sub_group_reduce_min((int)word);
#endif
}

inline uint team_reduce_min_u(uint word, uint size) {
#if WIDE_SUB_GROUPS
  for (uint step = size / 2; step != 0; step /= 2) word = min(word, team_partner(word, step));
  return word;
#else
  return sub_group_reduce_min(word);
#endif
}

inline uint team_reduce_max_s(uint word, uint size) {
#if WIDE_SUB_GROUPS
  for (uint step = size / 2; step != 0; step /= 2) word = max((int)word, (int)team_partner(word, step));
  return word;
#else
  return sub_group_reduce_max((int)word);
#endif
}

inline uint team_reduce_max_u(uint word, uint size) {
#if WIDE_SUB_GROUPS
  for (uint step = size / 2; step != 0; step /= 2) word = max(word, team_partner(word, step));
  return word;
#else
  return sub_group_reduce_max(word);
#endif
}

inline uint team_reduce_and(uint word, uint size) {
  for (uint step = size / 2; step != 0; step /= 2) word &= team_partner(word, step);
  return word;
}

inline uint team_reduce_or(uint word, uint size) {
  for (uint step = size / 2; step != 0; step /= 2) word |= team_partner(word, step);
  return word;
}

inline uint team_reduce_xor(uint word, uint size) {
  for (uint step = size / 2; step != 0; step /= 2) word ^= team_partner(word, step);
  return word;
}
#endif
