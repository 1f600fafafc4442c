/* The allocation table's entry for a pointer with that upper word, as the class Pointers lays both
   out. The last entry is unused, and serves for numbers past it. */
static ulong2 table_entry(const __global uchar *table, uint length, uint upper) {
  return ((const __global ulong2 *)table)[min((upper + 16u) >> 6, length - 1u)];
}
