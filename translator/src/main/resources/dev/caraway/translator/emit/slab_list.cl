typedef __global uchar *slab_pointer;
