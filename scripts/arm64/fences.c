// Mesa's stand-in for the kernel's driver has no fences, and rusticl waits for one while it builds
// a kernel that has constant data. These make every fence one that has already signalled.
int open(const char *path, int flags, ...);

int drmSyncobjExportSyncFile(int device, unsigned handle, int *file) {
  *file = open("/dev/null", 0);
  return 0;
}

int drmSyncobjImportSyncFile(int device, unsigned handle, int file) { return 0; }
