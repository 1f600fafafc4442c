/* The allocation table's entry for a pointer with that upper word, as the class Pointers lays both
   out. The last entry is unused, and serves for numbers past it. */
static const __global ulong *table_entry(const __global uchar *table, uint length, uint upper) {
  return (const __global ulong *)(table + (ulong)min((upper + 16u) >> 6, length - 1u) * 16);
}

static ulong2 words_of(const __global ulong *entry) { return (ulong2)(entry[0], entry[1]); }

/* Loaded alone, since only checks need the rest of its word. */
static uint slab_of(const __global ulong *entry) { return ((const __global uchar *)entry)[15]; }
