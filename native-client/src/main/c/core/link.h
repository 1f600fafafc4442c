// A session's command stream.
//
// Commands gather in a buffer. A thread that must wait sends it and reads the events itself, which
// spares a wake-up. When none does, the link's own thread sends it within a moment. Where sending
// takes no system call, each command goes at once.
#pragma once
#include "core/frames.h"
#include "core/landing.h"
#include "core/process.h"
#include "core/socket.h"

// The time at which the device passed a place in its queue.
struct cw_stamp {
  unsigned holders;
  struct cw_device *device;
  bool sent;
  uint64_t sequence, nanoseconds;
  struct cw_stamp *next;
};

// What the server said to a question. The asker frees `storage`.
struct cw_answer {
  uint64_t sequence;
  bool given;
  cudaError_t error;
  char *detail;
  uint8_t *storage;
  struct cw_body body;
};

struct cw_buffer {
  uint8_t *bytes;
  size_t start, end, capacity;
};

struct cw_link {
  bool open;
  // Once set, this is what every call returns, as after a fault in CUDA.
  cudaError_t error;
  struct cw_socket socket;

  // The numbers of the last command, the last that the device must run, the last that asks for a
  // `completed`, and the last known to have ended.
  uint64_t sent, last_work, last_fence, completed;

  bool writing, polling, spins;
  struct cw_buffer out, in;
  uint64_t bulk_left;

  struct cw_answer *answer;
  struct cw_landing *first_landing, *last_landing;
  struct cw_stamp *first_stamp, *last_stamp;
  struct cw_buffer printed;
  uint64_t building;
  unsigned building_ticks;

  // Counts the commands that left the pump something to do.
  uint64_t pump_calls;
  bool has_pump, pump_dozes;
  pthread_cond_t pump_wanted;
};

// A command's fixed fields, and then maybe more of its body, and then maybe bulk data.
struct cw_command {
  enum cw_tag tag;
  const void *fields;
  size_t field_bytes;
  const void *rest;
  size_t rest_bytes;
  struct cw_rows bulk;
};

cudaError_t cw_link_open(struct cw_link *link, const char *query);
// Ends the session, whatever it is running.
void cw_link_close(struct cw_link *link);
// After a fork: the session is the parent's, and must end with it.
void cw_link_disown(struct cw_link *link);
// Makes the error stick, unless one already has, and drops what is awaited.
void cw_link_fail(struct cw_link *link, cudaError_t error);

cudaError_t cw_link_send(struct cw_link *link, const struct cw_command *command);
cudaError_t cw_link_write(struct cw_link *link, uint64_t to, struct cw_rows from);
cudaError_t cw_link_read(struct cw_link *link, uint64_t from, struct cw_landing to);
cudaError_t cw_link_record(struct cw_link *link, struct cw_stamp *stamp);

// Sends a command and waits for its outcome. A refusal does not stick, and its text goes to the
// thread's `detail`.
cudaError_t cw_link_ask(struct cw_link *link, const struct cw_command *command,
                        struct cw_answer *answer);

// Waits until that command has ended; or, unless `patient`, returns cudaErrorNotReady.
cudaError_t cw_link_finish(struct cw_link *link, uint64_t sequence, bool patient);
// Waits for the reads that are bound for any of these bytes.
cudaError_t cw_link_settle(struct cw_link *link, const void *start, size_t bytes);
// Puts what kernels have printed on standard output.
void cw_link_print(struct cw_link *link);

void cw_stamp_release(struct cw_stamp *stamp);
