#include "core/link_events.h"

#include <stdlib.h>

#include "core/server.h"

enum { MAX_EVENT_BYTES = 256 << 20, TICKS_OF_A_LONG_BUILD = 3 };

static const struct {
  const char *code;
  cudaError_t error;
} ERRORS[] = {
    {"assertion_failed", cudaErrorAssert},
    {"busy", cudaErrorMemoryAllocation},
    {"compile_error", cudaErrorInvalidPtx},
    {"deadlock", cudaErrorLaunchTimeout},
    {"device_failure", cudaErrorLaunchFailure},
    {"illegal_address", cudaErrorIllegalAddress},
    {"invalid_launch", cudaErrorLaunchOutOfResources},
    {"invalid_request", cudaErrorInvalidValue},
    {"out_of_memory", cudaErrorMemoryAllocation},
    {"session_lost", cudaErrorDevicesUnavailable},
    {"time_limit", cudaErrorLaunchTimeout},
    {"too_large", cudaErrorMemoryAllocation},
    {"trap", cudaErrorLaunchFailure},
    {"unauthorized", cudaErrorDevicesUnavailable},
    {"unsupported", cudaErrorNotSupported},
};

static const char AFTER_A_LOSS[] =
    "The device's memory is lost. Run the program again, or have it call cudaDeviceReset.";

static cudaError_t error_of(const char *code) {
  for (size_t i = 0; i < CW_COUNT(ERRORS); i++) {
    if (strcmp(code, ERRORS[i].code) == 0) {
      return ERRORS[i].error;
    }
  }
  return cudaErrorUnknown;
}

void cw_link_lose(struct cw_link *link) {
  if (!link->error) {
    cw_say("the session at %s ended with its connection. %s", cw_server_url(), AFTER_A_LOSS);
    cw_link_fail(link, cudaErrorDevicesUnavailable);
  }
}

void cw_link_drop_landing(struct cw_link *link) {
  struct cw_landing *landing = link->first_landing;
  link->first_landing = landing->next;
  free(landing);
}

void cw_link_drop_stamp(struct cw_link *link) {
  struct cw_stamp *stamp = link->first_stamp;
  link->first_stamp = stamp->next;
  cw_stamp_release(stamp);
}

static struct cw_answer *asked(const struct cw_link *link, uint64_t sequence) {
  struct cw_answer *answer = link->answer;
  return answer && answer->sequence == sequence && !answer->given ? answer : NULL;
}

static void failed(struct cw_link *link, uint64_t sequence, struct cw_body *body) {
  char *code = cw_body_text(body);
  char *detail = cw_body_text(body);
  bool last = cw_body_u32(body) != 0;
  cudaError_t error = error_of(code);
  free(code);
  struct cw_answer *answer = last ? NULL : asked(link, sequence);
  if (answer) {
    answer->given = true;
    answer->error = error;
    answer->detail = detail;
    return;
  }
  cw_link_print(link);
  cw_say("%s%s%s", detail, last ? " " : "", last ? AFTER_A_LOSS : "");
  free(detail);
  cw_link_fail(link, error);
}

static void completed(struct cw_link *link, uint64_t sequence, uint64_t nanoseconds) {
  link->completed = cw_max(link->completed, sequence);
  while (link->first_stamp && link->first_stamp->sequence <= sequence) {
    link->first_stamp->nanoseconds = nanoseconds;
    cw_link_drop_stamp(link);
  }
}

// As in CUDA, the text appears when the program next waits for the device.
static void printed(struct cw_link *link, struct cw_body *body) {
  struct cw_buffer *text = &link->printed;
  uint32_t length = cw_body_count(body);
  const uint8_t *added = cw_body_take(body, length);
  if (length) {
    if (text->end + length > text->capacity) {
      text->capacity = 2 * (text->end + length);
      text->bytes = cw_resize(text->bytes, text->capacity);
    }
    memcpy(text->bytes + text->end, added, length);
    text->end += length;
  }
}

static void busy(struct cw_link *link, uint64_t sequence, struct cw_body *body) {
  char *kernel = cw_body_text(body);
  if (*kernel) {
    link->building_ticks = link->building == sequence ? link->building_ticks + 1 : 1;
    link->building = sequence;
    if (link->building_ticks == TICKS_OF_A_LONG_BUILD) {
      // A template's arguments can run to pages.
      cw_say("building %.*s for this device; later runs will not need to.",
             (int)strcspn(kernel, "<"), kernel);
    }
  }
  free(kernel);
}

// Returns false if the event makes no sense.
static bool handle(struct cw_link *link, const struct cw_frame_head *head, struct cw_body body) {
  struct cw_answer *answer = asked(link, head->sequence);
  switch (head->tag) {
    case CW_ALLOCATED:
    case CW_LOADED:
    case CW_REACH:
    case CW_SUMMARY:
      if (answer) {
        answer->given = true;
        answer->storage = cw_duplicate(body.at, body.left);
        answer->body = (struct cw_body){answer->storage, body.left, false};
      }
      return answer != NULL;
    case CW_DATA:
      link->bulk_left = cw_body_u64(&body);
      return link->first_landing && link->first_landing->sequence == head->sequence &&
             link->bulk_left <= cw_landing_left(link->first_landing);
    case CW_PRINTED:
      printed(link, &body);
      break;
    case CW_COMPLETED:
      completed(link, head->sequence, cw_body_u64(&body));
      return !link->first_landing || link->first_landing->sequence > head->sequence;
    case CW_FAILED:
      failed(link, head->sequence, &body);
      break;
    case CW_BUSY:
      busy(link, head->sequence, &body);
      break;
    default:
      return false;
  }
  return !body.overrun;
}

static void count_bulk(struct cw_link *link, size_t bytes) {
  link->bulk_left -= bytes;
  if (cw_landing_left(link->first_landing) == 0) {
    link->completed = cw_max(link->completed, link->first_landing->sequence);
    cw_link_drop_landing(link);
  }
}

// Handles the next frame or piece of bulk data, and returns false if it has not all arrived.
static bool take_next(struct cw_link *link) {
  struct cw_buffer *in = &link->in;
  const uint8_t *at = in->bytes + in->start;
  size_t have = in->end - in->start;
  if (link->bulk_left && have) {
    size_t piece = cw_min(have, link->bulk_left);
    cw_landing_take(link->first_landing, at, piece);
    count_bulk(link, piece);
    in->start += piece;
    return true;
  }
  struct cw_frame_head head;
  if (have < sizeof head) {
    return false;
  }
  memcpy(&head, at, sizeof head);
  size_t bytes = sizeof head + head.body_bytes;
  if (bytes <= MAX_EVENT_BYTES && have < bytes) {
    if (bytes > in->capacity) {
      in->bytes = cw_resize(in->bytes, bytes);
      in->capacity = bytes;
    }
    return false;
  }
  if (have < bytes || !handle(link, &head, (struct cw_body){at + sizeof head, head.body_bytes})) {
    cw_say("the server sent a malformed event. Rebuild the program with the server's release.");
    cw_link_fail(link, cudaErrorUnknown);
    return false;
  }
  in->start += bytes;
  return true;
}

bool cw_link_receive(struct cw_link *link) {
  struct cw_buffer *in = &link->in;
  struct cw_landing *landing = link->first_landing;
  bool direct = link->bulk_left && !landing->twin && landing->rows.count == 1;
  ssize_t got = direct
                    ? cw_socket_receive(&link->socket, landing->rows.start + landing->arrived,
                                        link->bulk_left)
                    : cw_socket_receive(&link->socket, in->bytes + in->end, in->capacity - in->end);
  if (got < 0) {
    cw_link_lose(link);
  } else if (got > 0 && direct) {
    landing->arrived += (size_t)got;
    count_bulk(link, (size_t)got);
  } else if (got > 0) {
    in->end += (size_t)got;
    while (!link->error && take_next(link)) {
    }
    in->end -= in->start;
    memmove(in->bytes, in->bytes + in->start, in->end);
    in->start = 0;
  }
  if (got > 0) {
    cw_notify();
  }
  return got > 0;
}
