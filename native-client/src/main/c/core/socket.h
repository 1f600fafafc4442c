// A connection that never blocks, with or without TLS, or through shared memory.
#pragma once
#include <sys/types.h>

#include "core/support.h"

struct cw_socket {
  int descriptor;
  struct cw_tls *tls;
  struct cw_rings *rings;
};

// Returns null, or why there is no connection.
const char *cw_socket_connect(struct cw_socket *socket, const char *host, const char *port);
const char *cw_socket_secure(struct cw_socket *socket, const char *host);

// Whether the other end may be a process of this host, with no TLS between.
bool cw_socket_is_local(const struct cw_socket *socket);

// These return the bytes moved, 0 if they would block, and -1 at the connection's end.
ssize_t cw_socket_send(struct cw_socket *socket, const void *data, size_t bytes);
ssize_t cw_socket_receive(struct cw_socket *socket, void *data, size_t bytes);

// Waits for one of poll's events, and returns false if the time ran out. -1 is no limit.
bool cw_socket_await(const struct cw_socket *socket, int events, int milliseconds);

void cw_socket_close(struct cw_socket *socket);
