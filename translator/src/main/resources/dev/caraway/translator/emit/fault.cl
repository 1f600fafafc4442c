/* Records a launch's first fault, in the words that the class Status describes. */
static uint fault_report_SPACE(__SPACE uint *status, uint fault, uint job_step, uint block_x,
                               uint block_y, uint block_z, uint rank, uint width, uint height,
                               uint address_low, uint address_high) {
  if (atomic_cmpxchg(status, 0u, fault) == 0u) {
    status[1] = job_step;
    status[2] = block_x;
    status[3] = block_y;
    status[4] = block_z;
    status[5] = rank % width;
    status[6] = rank / width % height;
    status[7] = rank / width / height;
    status[8] = address_low;
    status[9] = address_high;
  }
  return 0;
}

/* A driver that has run out of iterations ends every later loop after one, so this loop of three
   shows it. Whatever else was reported may be a consequence, and is overruled. */
static void fault_if_loops_were_cut_SPACE(__SPACE uint *status, uint fault, uint job_step, uint pc) {
  uint trips = 0;
  for (uint left = 4u | (uint)get_work_dim(); left != 0; left >>= 1) trips++;
  if (pc != 0 || trips != 3) {
    atomic_xchg(status, fault);
    atomic_xchg(status + 1, job_step);
  }
}
