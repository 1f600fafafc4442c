// A stream's bytes in memory that a server on this host shares; docs/stream.md has the layout. The
// socket then only wakes a reader that sleeps, and shows the other end's death.
#pragma once
#include <sys/types.h>

#include "core/support.h"

// Null unless the name is that of such memory, made by this user.
struct cw_rings *cw_rings_open(const char *name, int socket);

// As the functions of socket.h. Waiting may end early.
ssize_t cw_rings_send(struct cw_rings *rings, const void *data, size_t bytes);
ssize_t cw_rings_receive(struct cw_rings *rings, void *data, size_t bytes);
bool cw_rings_await(const struct cw_rings *rings, int events, int milliseconds);

void cw_rings_close(struct cw_rings *rings);
