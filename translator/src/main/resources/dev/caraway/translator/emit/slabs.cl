/* A word holds a slab's number in its top byte. */
static __global uchar *chosen_slab(ulong word, PARAMETERS) {
  uint n = (uint)(word >> 56);
  return CHOICE;
}
#define CHOSEN_SLAB(word) chosen_slab(word, ARGUMENTS)
