static __global uchar *chosen_slab(uint n, PARAMETERS) { return CHOICE; }
#define CHOSEN_SLAB(n) chosen_slab(n, ARGUMENTS)
