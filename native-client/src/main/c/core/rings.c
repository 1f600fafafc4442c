#include "core/rings.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
  CAPACITY = 3 << 20,
  // The most that is moved at once, so that the server can work at the same time.
  RUN_BYTES = 256 << 10,
  FIRST_NAP_NANOSECONDS = 20000,
  LONGEST_NAP_NANOSECONDS = 2000000,
  NANOSECONDS_A_MILLISECOND = 1000000,
};

struct counts {
  alignas(4096) _Atomic uint64_t written;
  alignas(128) _Atomic uint64_t read;
  alignas(128) _Atomic uint64_t reader_sleeps;
};

struct shared {
  struct counts out, in;
  uint8_t out_bytes[CAPACITY], in_bytes[CAPACITY];
};

struct cw_rings {
  struct shared *shared;
  int socket;
};

static struct shared *map(const char *name) {
  // A server chooses the name, so it must not lead to any other file.
  int end = 0;
  sscanf(name, "caraway-%*[0-9]%n", &end);
  char path[128];
  snprintf(path, sizeof path, "/dev/shm/%s", name);
  int file = end && !name[end] ? open(path, O_RDWR | O_CLOEXEC | O_NOFOLLOW) : -1;
  if (file < 0) {
    return NULL;
  }
  struct stat facts;
  void *memory = MAP_FAILED;
  if (!fstat(file, &facts) && facts.st_uid == geteuid() && facts.st_size == sizeof(struct shared)) {
    memory = mmap(NULL, facts.st_size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_POPULATE, file, 0);
  }
  close(file);
  // Removing the name tells the server to use the memory.
  if (memory != MAP_FAILED && unlink(path)) {
    munmap(memory, sizeof(struct shared));
    return NULL;
  }
  return memory == MAP_FAILED ? NULL : memory;
}

struct cw_rings *cw_rings_open(const char *name, int socket) {
  struct cw_rings rings = {map(name), socket};
  if (!rings.shared) {
    return NULL;
  }
  madvise(rings.shared, sizeof *rings.shared, MADV_DONTFORK);
  return cw_duplicate(&rings, sizeof rings);
}

static size_t unread(const struct counts *counts) {
  return cw_min(counts->written - counts->read, CAPACITY);
}

static size_t run_from(uint64_t position, size_t most) {
  return cw_min(cw_min(most, RUN_BYTES), CAPACITY - position % CAPACITY);
}

ssize_t cw_rings_send(struct cw_rings *rings, const void *data, size_t bytes) {
  struct counts *out = &rings->shared->out;
  uint64_t written = out->written;
  size_t run = run_from(written, cw_min(bytes, CAPACITY - unread(out)));
  memcpy(rings->shared->out_bytes + written % CAPACITY, data, run);
  out->written = written + run;
  if (atomic_exchange(&out->reader_sleeps, 0)) {
    // If the server has gone, the next wait finds that out.
    send(rings->socket, "", 1, MSG_NOSIGNAL);
  }
  return (ssize_t)run;
}

// Takes the bytes that were sent to wake this end.
static bool has_ended(int socket) {
  char bells[256];
  ssize_t got = recv(socket, bells, sizeof bells, 0);
  return got == 0 || (got < 0 && errno != EAGAIN && errno != EINTR);
}

ssize_t cw_rings_receive(struct cw_rings *rings, void *data, size_t bytes) {
  struct counts *in = &rings->shared->in;
  if (!unread(in) && has_ended(rings->socket) && !unread(in)) {
    return -1;
  }
  uint64_t read = in->read;
  size_t run = run_from(read, cw_min(bytes, unread(in)));
  memcpy(data, rings->shared->in_bytes + read % CAPACITY, run);
  in->read = read + run;
  return (ssize_t)run;
}

static bool is_ready(const struct shared *shared, int events) {
  return (events & POLLIN && unread(&shared->in)) ||
         (events & POLLOUT && unread(&shared->out) < CAPACITY);
}

bool cw_rings_await(const struct cw_rings *rings, int events, int milliseconds) {
  struct shared *shared = rings->shared;
  if (milliseconds == 0) {
    return is_ready(shared, events);
  }
  struct pollfd bell = {rings->socket, (short)(events & POLLIN), 0};
  if (events & POLLIN) {
    shared->in.reader_sleeps = 1;
  }
  // Nothing announces room, so a writer looks again after each nap.
  long left = (long)milliseconds * NANOSECONDS_A_MILLISECOND;
  for (long nap = FIRST_NAP_NANOSECONDS; !is_ready(shared, events) && !bell.revents && left;) {
    nap = left > 0 && left < nap ? left : nap;
    bool naps = events & POLLOUT || left > 0;
    ppoll(&bell, 1, naps ? &(struct timespec){.tv_nsec = nap} : NULL, NULL);
    left -= left > 0 ? nap : 0;
    nap = (long)cw_min(nap + nap / 4, LONGEST_NAP_NANOSECONDS);
  }
  if (events & POLLIN) {
    shared->in.reader_sleeps = 0;
  }
  return left != 0;
}

void cw_rings_close(struct cw_rings *rings) {
  if (rings) {
    munmap(rings->shared, sizeof *rings->shared);
    free(rings);
  }
}
