/* Leaves a term of one or two words in the queues that the class TermQueues describes. Returns 0
   if there is no room. */
static uint queue_term_SPACE(__SPACE uint *counts, uint depth, uint key, uint words, uint low, uint high) {
  uint queue = ((key >> 2) + (key & 3u) * 256u) % 1024u;
  uint place = atomic_inc(counts + queue);
  if (place >= depth) {
    /* The count must never wrap. Until then it hands out the other queues, one after another. */
    if (place >> 30) atomic_min(counts + queue, depth);
    queue = (queue + place / depth * 389u) % 1024u;
    place = atomic_inc(counts + queue);
    if (place >= depth) return 0;
  }
  __SPACE uint *entry = counts + 1024u + (queue * depth + place) * (1u + words);
  entry[0] = key;
  entry[1] = low;
  if (words > 1) entry[2] = high;
  return 1;
}
