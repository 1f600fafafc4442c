#include "core/link.h"

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#include "core/link_events.h"
#include "core/server.h"

enum {
  BUFFER_BYTES = 256 << 10,
  DIRECT_BYTES = 32 << 10,
  SPIN_NANOSECONDS = 500000,
  CORES_TO_SPIN = 5,
  WRITER_POLL_MILLISECONDS = 2,
  TICK_NANOSECONDS = 100000,
  DOZE_NANOSECONDS = 2000000,
  TICKS_BEFORE_DOZING = 20,
  BILLION = 1000000000,
};

static uint64_t now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (uint64_t)time.tv_sec * BILLION + (uint64_t)time.tv_nsec;
}

static bool is_usable(const struct cw_link *link) { return link->open && !link->error; }

static bool has_output(const struct cw_link *link) { return link->out.start < link->out.end; }

static size_t send_some(struct cw_link *link, const uint8_t *data, size_t bytes) {
  ssize_t sent = cw_socket_send(&link->socket, data, bytes);
  if (sent < 0) {
    // The server's last words say more than the broken connection does.
    while (!link->polling && !link->error && cw_link_receive(link)) {
    }
    cw_link_lose(link);
    return 0;
  }
  return (size_t)sent;
}

static bool send_buffered(struct cw_link *link) {
  struct cw_buffer *out = &link->out;
  size_t sent =
      has_output(link) ? send_some(link, out->bytes + out->start, out->end - out->start) : 0;
  out->start += sent;
  if (!has_output(link)) {
    out->start = out->end = 0;
  }
  return sent > 0;
}

// Takes events, or waits until there may be some or, if `for_room`, until more can be sent.
static void await(struct cw_link *link, bool for_room) {
  struct cw_socket socket = link->socket;
  if (link->error) {
    return;
  }
  if (link->polling && for_room) {
    // The thread that polls may leave, and then this one must read. So it waits only briefly.
    cw_unlock();
    cw_socket_await(&socket, POLLOUT, WRITER_POLL_MILLISECONDS);
    cw_lock();
  } else if (link->polling) {
    cw_wait();
  } else if (!cw_link_receive(link) && !link->error) {
    int events = POLLIN | (for_room ? POLLOUT : 0);
    uint64_t spin_until = link->spins ? now() + SPIN_NANOSECONDS : 0;
    link->polling = true;
    cw_unlock();
    while (!cw_socket_await(&socket, events, now() < spin_until ? 0 : -1)) {
    }
    cw_lock();
    cw_end_turn(&link->polling);
  }
}

static void make_progress(struct cw_link *link) {
  if (!send_buffered(link)) {
    await(link, has_output(link));
  }
}

// Sends what no waiting thread does, and takes the data of reads that none waits for.
static void *pump(void *argument) {
  struct cw_link *link = argument;
  cw_lock();
  for (uint64_t quiet_ticks = 0;;) {
    if (is_usable(link)) {
      send_buffered(link);
    }
    while (is_usable(link) && link->first_landing && !link->polling && cw_link_receive(link)) {
      quiet_ticks = 0;
    }
    link->pump_dozes = quiet_ticks > TICKS_BEFORE_DOZING;
    uint64_t seen = link->pump_calls;
    if (link->pump_dozes && !(is_usable(link) && (has_output(link) || link->first_landing))) {
      pthread_cond_wait(&link->pump_wanted, &cw->lock);
    } else {
      uint64_t end = now() + (link->pump_dozes ? DOZE_NANOSECONDS : TICK_NANOSECONDS);
      struct timespec time = {(time_t)(end / BILLION), (long)(end % BILLION)};
      pthread_cond_timedwait(&link->pump_wanted, &cw->lock, &time);
    }
    quiet_ticks = link->pump_calls == seen ? quiet_ticks + 1 : 0;
  }
  return NULL;
}

cudaError_t cw_link_open(struct cw_link *link, const char *query) {
  if (!link->has_pump) {
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&link->pump_wanted, &attributes);
    CW_TRY(cw_start_thread(pump, link));
    link->has_pump = true;
    link->out = (struct cw_buffer){.bytes = cw_new(BUFFER_BYTES), .capacity = BUFFER_BYTES};
    link->in = (struct cw_buffer){.bytes = cw_new(BUFFER_BYTES), .capacity = BUFFER_BYTES};
    link->spins = sysconf(_SC_NPROCESSORS_ONLN) >= CORES_TO_SPIN;
  }
  CW_REQUIRE(cw_server_open_stream(query, &link->socket), cudaErrorDevicesUnavailable);
  link->out.start = link->out.end = link->in.start = link->in.end = 0;
  link->bulk_left = link->building = 0;
  link->error = cudaSuccess;
  link->open = true;
  return cudaSuccess;
}

void cw_link_fail(struct cw_link *link, cudaError_t error) {
  if (link->error) {
    return;
  }
  link->error = error;
  while (link->first_landing) {
    cw_link_drop_landing(link);
  }
  while (link->first_stamp) {
    cw_link_drop_stamp(link);
  }
  if (link->open) {
    // Nothing more will be sent, so the server can free the session. This also ends a poll.
    shutdown(link->socket.descriptor, SHUT_RDWR);
  }
  cw_notify();
}

void cw_link_close(struct cw_link *link) {
  cw_link_fail(link, cudaErrorContextIsDestroyed);
  while (link->polling || link->writing) {
    cw_wait();
  }
  if (link->open) {
    cw_socket_close(&link->socket);
  }
  link->open = false;
  link->sent = link->last_work = link->last_fence = link->completed = 0;
}

void cw_link_disown(struct cw_link *link) {
  if (link->open) {
    close(link->socket.descriptor);
  }
  link->open = link->polling = link->writing = false;
  link->error = cudaErrorInitializationError;
}

static void append(struct cw_link *link, const uint8_t *data, size_t bytes) {
  struct cw_buffer *out = &link->out;
  bool direct = bytes >= DIRECT_BYTES;
  while (!link->error && (direct ? has_output(link) : out->end + bytes > out->capacity)) {
    make_progress(link);
  }
  if (!link->error && !direct && bytes) {
    memcpy(out->bytes + out->end, data, bytes);
    out->end += bytes;
  }
  while (!link->error && direct && bytes) {
    size_t sent = send_some(link, data, bytes);
    data += sent;
    bytes -= sent;
    if (!sent) {
      await(link, true);
    }
  }
}

// The caller has the turn to write.
static void put(struct cw_link *link, const struct cw_command *command) {
  struct cw_frame_head head = {(uint32_t)(command->field_bytes + command->rest_bytes), command->tag,
                               ++link->sent};
  if (command->tag >= CW_WRITE && command->tag <= CW_RECORD) {
    link->last_work = link->sent;
  }
  if (command->tag == CW_RECORD || command->tag == CW_WAIT) {
    link->last_fence = link->sent;
  }
  append(link, (const uint8_t *)&head, sizeof head);
  append(link, command->fields, command->field_bytes);
  append(link, command->rest, command->rest_bytes);
  for (size_t row = 0; row < command->bulk.count; row++) {
    append(link, command->bulk.start + row * command->bulk.pitch, command->bulk.width);
  }
}

static cudaError_t begin_writing(struct cw_link *link) {
  cw_take_turn(&link->writing);
  if (is_usable(link)) {
    return cudaSuccess;
  }
  cw_end_turn(&link->writing);
  return link->error ? link->error : cudaErrorContextIsDestroyed;
}

static cudaError_t end_writing(struct cw_link *link) {
  if (link->socket.rings && link->spins && !link->error) {
    send_buffered(link);
  }
  bool leaves_work = has_output(link) || link->first_landing;
  link->pump_calls += leaves_work;
  if (leaves_work && link->pump_dozes) {
    link->pump_dozes = false;
    pthread_cond_signal(&link->pump_wanted);
  }
  cw_end_turn(&link->writing);
  return link->error;
}

cudaError_t cw_link_send(struct cw_link *link, const struct cw_command *command) {
  CW_TRY(begin_writing(link));
  put(link, command);
  return end_writing(link);
}

cudaError_t cw_link_write(struct cw_link *link, uint64_t to, struct cw_rows from) {
  uint64_t fields[] = {to, from.width * from.count};
  return cw_link_send(link, &(struct cw_command){CW_WRITE, fields, sizeof fields, .bulk = from});
}

cudaError_t cw_link_read(struct cw_link *link, uint64_t from, struct cw_landing to) {
  CW_TRY(begin_writing(link));
  to.sequence = link->sent + 1;
  struct cw_landing *landing = cw_duplicate(&to, sizeof to);
  *(link->first_landing ? &link->last_landing->next : &link->first_landing) = landing;
  link->last_landing = landing;
  uint64_t fields[] = {from, cw_landing_left(landing)};
  put(link, &(struct cw_command){CW_READ, fields, sizeof fields});
  return end_writing(link);
}

cudaError_t cw_link_record(struct cw_link *link, struct cw_stamp *stamp) {
  CW_TRY(begin_writing(link));
  stamp->sequence = link->sent + 1;
  stamp->holders++;
  *(link->first_stamp ? &link->last_stamp->next : &link->first_stamp) = stamp;
  link->last_stamp = stamp;
  put(link, &(struct cw_command){CW_RECORD});
  return end_writing(link);
}

cudaError_t cw_link_ask(struct cw_link *link, const struct cw_command *command,
                        struct cw_answer *answer) {
  *answer = (struct cw_answer){0};
  // The turn lasts until the answer, since the server would skip what follows a refusal.
  CW_TRY(begin_writing(link));
  answer->sequence = link->sent + 1;
  link->answer = answer;
  put(link, command);
  if (command->tag == CW_LIMITS) {
    // Its only answer is that it has ended.
    put(link, &(struct cw_command){CW_WAIT});
  }
  while (!link->error && !answer->given &&
         !(command->tag == CW_LIMITS && link->completed > answer->sequence)) {
    make_progress(link);
  }
  link->answer = NULL;
  if (answer->error) {
    snprintf(cw_thread()->detail, sizeof cw_thread()->detail, "%s", answer->detail);
    free(answer->detail);
    put(link, &(struct cw_command){CW_WAIT});
  }
  cudaError_t error = end_writing(link);
  if (error) {
    free(answer->storage);
    answer->storage = NULL;
  }
  return error ? error : answer->error;
}

// A read's data shows that it has ended, sooner than a wait behind later commands would.
static bool is_read(const struct cw_link *link, uint64_t sequence) {
  const struct cw_landing *landing = link->first_landing;
  while (landing && landing->sequence < sequence) {
    landing = landing->next;
  }
  return landing && landing->sequence == sequence;
}

cudaError_t cw_link_finish(struct cw_link *link, uint64_t sequence, bool patient) {
  if (link->completed < sequence && link->last_fence < sequence && !is_read(link, sequence)) {
    CW_REQUIRE(patient || !link->writing, cudaErrorNotReady);
    CW_TRY(cw_link_send(link, &(struct cw_command){CW_WAIT}));
  }
  while (is_usable(link) && link->completed < sequence) {
    if (patient) {
      make_progress(link);
    } else if (!send_buffered(link) && !link->error && (link->polling || !cw_link_receive(link))) {
      CW_REQUIRE(link->error, cudaErrorNotReady);
    }
  }
  return link->open ? link->error : cudaSuccess;
}

cudaError_t cw_link_settle(struct cw_link *link, const void *start, size_t bytes) {
  uint64_t last = 0;
  for (const struct cw_landing *landing = link->first_landing; landing; landing = landing->next) {
    last = cw_landing_overlaps(landing, start, bytes) ? landing->sequence : last;
  }
  return cw_link_finish(link, last, true);
}

void cw_link_print(struct cw_link *link) {
  struct cw_buffer printed = link->printed;
  if (printed.end) {
    link->printed = (struct cw_buffer){0};
    fwrite(printed.bytes, 1, printed.end, stdout);
    fflush(stdout);
    free(printed.bytes);
  }
}

void cw_stamp_release(struct cw_stamp *stamp) {
  if (stamp && --stamp->holders == 0) {
    free(stamp);
  }
}
