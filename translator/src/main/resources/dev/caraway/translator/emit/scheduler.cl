/* The state of a block whose threads take turns. Each round, threads run and pause; then they
   compare their pauses; then each warp settles its own operations; then threads show their words,
   while one work-item settles the barriers. Barriers of the work-group separate the four, and within
   one of them no word is given two different values.

   No function is static: PoCL loses a local array whose address the optimiser moves into one. */
#ifndef SCHEDULER_LAYOUT
#define SCHEDULER_LAYOUT
/* What a thread does. From ARRIVING on, it is at a barrier. */
enum { RUNNING, EXITED, YIELDING, CONVERGING, IN_WARP, ARRIVING, AT_BARRIER, SUMMING };
/* How a round ends. */
enum { FINISHED, PROGRESSING, POLLING, STUCK };

#define VERDICT state[0]
/* For each barrier: the warps that have arrived, those of them that wait, their sum and count. */
#define ARRIVED(barrier) state[8 + (barrier)]
#define WAITING(barrier) state[24 + (barrier)]
#define TOTAL(barrier) state[40 + (barrier)]
#define EXPECTED(barrier) state[56 + (barrier)]
/* For each warp: the lanes that may go on, the lanes alive, how its round ended, and the pause,
   count and sum of a barrier that all of its lanes are at. */
#define RELEASED(warp) state[72 + (warp)]
#define ALIVE(warp) state[104 + (warp)]
#define ACTIVITY(warp) state[136 + (warp)]
#define GATHERED(warp) state[168 + (warp)]
#define GATHERED_COUNT(warp) state[200 + (warp)]
#define GATHERED_SUM(warp) state[232 + (warp)]
#define BARRIER_RESULT(warp) state[264 + (warp)]
/* Whether its live lanes have paused in different ways, and those that have just met. */
#define MIXED(warp) state[296 + (warp)]
#define MEETING(warp) state[328 + (warp)]
/* For each thread: its pause (state, barrier and region), the mask or count that it waits for, the
   lanes that it met, the words that it offers, and those that it shows. */
#define ROW(row, rank) state[360 + (row) * ((threads + 31) & ~31u) + (rank)]
#define PAUSE(rank) ROW(0, rank)
#define PARTNERS(rank) ROW(1, rank)
#define MET(rank) ROW(2, rank)
#define OFFERED(word, rank) ROW(3 + (word), rank)
#define SHOWN(word, rank) ROW(3 + words + (word), rank)
#define STATE_OF(pause) ((pause) & 15)
#define BARRIER_OF(pause) ((pause) >> 4 & 15)
#define REGION_OF(pause) ((pause) >> 8)
#define LOWEST(mask) (31 - clz((mask) & (0u - (mask))))
#endif

uint scheduler_start_SPACE(__SPACE uint *state, uint threads, uint words, uint item, uint items) {
  for (uint i = item; i < 104; i += items) state[i] = 0;
  for (uint rank = item; rank < threads; rank += items) PAUSE(rank) = 1 << 8 | RUNNING;
  for (uint warp = item; 32 * warp < threads; warp += items)
    ALIVE(warp) = ~0u >> (32 - min(32u, threads - 32 * warp));
  return 0;
}

/* The region that a thread runs now, or 0. */
uint scheduler_resume_SPACE(__SPACE uint *state, uint threads, uint words, uint rank) {
  if (rank % 32 == 0) MIXED(rank / 32) = 0;
  uint pause = PAUSE(rank);
  bool free = STATE_OF(pause) == RUNNING || STATE_OF(pause) == YIELDING;
  return free || (RELEASED(rank / 32) >> rank % 32 & 1) ? REGION_OF(pause) : 0;
}

uint scheduler_pause_SPACE(__SPACE uint *state, uint threads, uint words, uint rank,
                                  uint doing, uint region, uint barrier_number, uint partners) {
  PAUSE(rank) = region << 8 | barrier_number << 4 | doing;
  PARTNERS(rank) = partners;
  return 0;
}

uint scheduler_post_SPACE(__SPACE uint *state, uint threads, uint words, uint rank, uint word, uint value) {
  OFFERED(word, rank) = value;
  return 0;
}

uint scheduler_peek_SPACE(__SPACE uint *state, uint threads, uint words, uint rank, uint lane, uint word) {
  return SHOWN(word, (rank & ~31u) | (lane & 31));
}

uint scheduler_members_SPACE(__SPACE uint *state, uint threads, uint words, uint rank) {
  return MET(rank);
}

uint scheduler_sum_SPACE(__SPACE uint *state, uint threads, uint words, uint rank) {
  return BARRIER_RESULT(rank / 32);
}

uint scheduler_verdict_SPACE(__SPACE uint *state, uint threads, uint words) {
  return VERDICT;
}

uint scheduler_region_SPACE(__SPACE uint *state, uint threads, uint words, uint rank) {
  return REGION_OF(PAUSE(rank));
}

/* The first thread that has not exited. */
uint scheduler_stuck_SPACE(__SPACE uint *state, uint threads, uint words) {
  uint warp = 0;
  while (ALIVE(warp) == 0) warp++;
  return 32 * warp + LOWEST(ALIVE(warp));
}

/* A warp whose lanes all did the same is settled as one lane. Each thread checks its own part. */
uint scheduler_compare_SPACE(__SPACE uint *state, uint threads, uint words, uint rank) {
  uint alive = ALIVE(rank / 32);
  if ((alive >> rank % 32 & 1) == 0) return 0;
  uint leader = (rank & ~31u) + LOWEST(alive), pause = PAUSE(rank);
  if (pause != PAUSE(leader) || PARTNERS(rank) != PARTNERS(leader) || STATE_OF(pause) == SUMMING)
    MIXED(rank / 32) = 1;
  return 0;
}

uint scheduler_show_SPACE(__SPACE uint *state, uint threads, uint words, uint rank) {
  uint meeting = MEETING(rank / 32);
  if ((meeting >> rank % 32 & 1) == 0) return 0;
  if (!MIXED(rank / 32)) MET(rank) = meeting;
  for (uint word = 0; word < words; word++) SHOWN(word, rank) = OFFERED(word, rank);
  return 0;
}

/* Returns the lanes. */
uint scheduler_meet_SPACE(__SPACE uint *state, uint threads, uint warp, uint lanes) {
  for (uint left = MIXED(warp) ? lanes : 0; left != 0; left &= left - 1)
    MET(32 * warp + LOWEST(left)) = lanes;
  return lanes;
}

void scheduler_warp_SPACE(__SPACE uint *state, uint threads, uint words, uint warp) {
  uint first = 32 * warp, mixed = MIXED(warp), met = 0;
  uint alive = 0, running = 0, yielding = 0, in_warp = 0, converged = 0, gathered = 0;
  uint earliest = ~0u, gathering = 0, count = 0, sum = 0;
  for (uint left = ALIVE(warp), bit; left != 0; left &= ~bit) {
    uint lane = LOWEST(left), pause = PAUSE(first + lane), doing = STATE_OF(pause);
    bit = mixed ? 1u << lane : left;
    alive |= doing != EXITED ? bit : 0;
    running |= doing == RUNNING ? bit : 0;
    yielding |= doing == YIELDING ? bit : 0;
    in_warp |= doing == IN_WARP ? bit : 0;
    if (doing == CONVERGING && pause <= earliest) {
      converged = pause == earliest ? converged | bit : bit;
      earliest = pause;
    }
    if (doing >= ARRIVING && (gathered == 0 || BARRIER_OF(pause) == BARRIER_OF(gathering))) {
      gathered |= bit;
      gathering = pause;
      count = PARTNERS(first + lane);
      sum += doing == SUMMING ? OFFERED(0, first + lane) : 0;
    }
  }
  while (in_warp != 0) {
    uint mask = PARTNERS(first + LOWEST(in_warp)), same = mixed ? 0 : in_warp;
    for (uint left = in_warp & ~same; left != 0; left &= left - 1) {
      same |= PARTNERS(first + LOWEST(left)) == mask ? left & (0u - left) : 0;
    }
    if ((mask & alive & ~same) == 0) met |= scheduler_meet_SPACE(state, threads, warp, same);
    in_warp &= ~same;
  }
  /* Lanes that are furthest behind go first, so that they catch up with the others. */
  if (running == 0 && met == 0) met = scheduler_meet_SPACE(state, threads, warp, converged);

  RELEASED(warp) = MEETING(warp) = met;
  ALIVE(warp) = alive;
  ACTIVITY(warp) = yielding != 0 ? POLLING : (running | met) != 0 ? PROGRESSING : FINISHED;
  GATHERED(warp) = gathered == alive ? gathering : 0;
  GATHERED_COUNT(warp) = count;
  GATHERED_SUM(warp) = sum;
}

uint scheduler_warps_SPACE(__SPACE uint *state, uint threads, uint words, uint item, uint items) {
  for (uint warp = item; 32 * warp < threads; warp += items) scheduler_warp_SPACE(state, threads, words, warp);
  return 0;
}

/* Barriers count warps, as NVIDIA's do. One for the whole block does not wait for exited warps. */
bool scheduler_open_SPACE(__SPACE uint *state, uint threads, uint number, uint alive) {
  uint expected = EXPECTED(number);
  bool whole = (expected == 0 || expected >= threads) && (alive & ~ARRIVED(number)) == 0;
  if (!whole && (expected == 0 || 32 * popcount(ARRIVED(number)) < expected)) return false;
  for (uint left = WAITING(number); left != 0; left &= left - 1) {
    RELEASED(LOWEST(left)) = ALIVE(LOWEST(left));
    BARRIER_RESULT(LOWEST(left)) = TOTAL(number);
  }
  ARRIVED(number) = WAITING(number) = TOTAL(number) = 0;
  return true;
}

uint scheduler_block_SPACE(__SPACE uint *state, uint threads, uint words) {
  uint alive = 0, gathered = 0, verdict = FINISHED, common = 0, differences = 0;
  for (uint warp = 0; 32 * warp < threads; warp++) {
    alive |= ALIVE(warp) != 0 ? 1u << warp : 0;
    gathered |= GATHERED(warp) != 0 ? 1u << warp : 0;
    verdict = max(verdict, ACTIVITY(warp));
    common = common != 0 ? common : GATHERED(warp);
    differences |= ALIVE(warp) != 0 ? (GATHERED(warp) ^ common) | GATHERED_COUNT(warp) : 0;
  }
  /* The usual case: the whole block has come to one plain barrier in this round. */
  if (gathered == alive && differences == 0 && STATE_OF(common) == AT_BARRIER &&
      ARRIVED(BARRIER_OF(common)) == 0) {
    for (uint warp = 0; 32 * warp < threads; warp++) RELEASED(warp) = ALIVE(warp);
    VERDICT = PROGRESSING;
    return 0;
  }
  for (uint left = gathered; left != 0; left &= left - 1) {
    uint warp = LOWEST(left), bit = 1u << warp, number = BARRIER_OF(GATHERED(warp));
    bool passes = STATE_OF(GATHERED(warp)) == ARRIVING;
    if (RELEASED(warp) != 0) continue;
    if ((ARRIVED(number) & bit) == 0) {
      ARRIVED(number) |= bit;
      WAITING(number) |= passes ? 0 : bit;
      TOTAL(number) += GATHERED_SUM(warp);
      EXPECTED(number) = GATHERED_COUNT(warp);
      RELEASED(warp) = passes ? ALIVE(warp) : 0;
    }
    if (scheduler_open_SPACE(state, threads, number, alive) || RELEASED(warp) != 0) {
      verdict = max(verdict, (uint)PROGRESSING);
    }
  }
  VERDICT = verdict == FINISHED && alive != 0 ? STUCK : verdict;
  return 0;
}
