#include "core/socket.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "core/rings.h"
#include "core/tls.h"

enum { CONNECT_MILLISECONDS = 10000, PROBE_SECONDS = 10, PROBES = 6 };

static void set(int descriptor, int level, int option, int value) {
  setsockopt(descriptor, level, option, &value, sizeof value);
}

// Returns 0 or an errno.
static int connect_to(struct cw_socket *opened, const struct addrinfo *address) {
  int descriptor = socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
  if (descriptor < 0) {
    return errno;
  }
  *opened = (struct cw_socket){.descriptor = descriptor};
  int error = connect(descriptor, address->ai_addr, address->ai_addrlen) ? errno : 0;
  if (error == EINPROGRESS) {
    error = ETIMEDOUT;
    if (cw_socket_await(opened, POLLOUT, CONNECT_MILLISECONDS)) {
      getsockopt(descriptor, SOL_SOCKET, SO_ERROR, &error, &(socklen_t){sizeof error});
    }
  }
  if (error) {
    close(descriptor);
    return error;
  }
  set(descriptor, IPPROTO_TCP, TCP_NODELAY, 1);
  // Probes keep an idle session's route open, and notice a server that has vanished.
  set(descriptor, SOL_SOCKET, SO_KEEPALIVE, 1);
  set(descriptor, IPPROTO_TCP, TCP_KEEPIDLE, PROBE_SECONDS);
  set(descriptor, IPPROTO_TCP, TCP_KEEPINTVL, PROBE_SECONDS);
  set(descriptor, IPPROTO_TCP, TCP_KEEPCNT, PROBES);
  return 0;
}

const char *cw_socket_connect(struct cw_socket *socket, const char *host, const char *port) {
  struct addrinfo *addresses = NULL;
  int error = getaddrinfo(host, port, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &addresses);
  if (error) {
    return gai_strerror(error);
  }
  error = EHOSTUNREACH;
  for (const struct addrinfo *address = addresses; address && error; address = address->ai_next) {
    error = connect_to(socket, address);
  }
  freeaddrinfo(addresses);
  return error ? strerror(error) : NULL;
}

const char *cw_socket_secure(struct cw_socket *socket, const char *host) {
  socket->tls = cw_tls_open(socket->descriptor, host);
  if (!socket->tls) {
    return "OpenSSL 3's libssl.so.3 is not installed";
  }
  const char *problem = NULL;
  int state = 0;
  while ((state = cw_tls_shake_hands(socket->tls, &problem)) == 0) {
    if (!cw_socket_await(socket, POLLIN, CONNECT_MILLISECONDS)) {
      return "the handshake took too long";
    }
  }
  return state < 0 ? problem : NULL;
}

bool cw_socket_is_local(const struct cw_socket *socket) {
  struct sockaddr_storage own = {0};
  struct sockaddr_storage peer = {0};
  if (socket->tls ||
      getsockname(socket->descriptor, (struct sockaddr *)&own, &(socklen_t){sizeof own}) ||
      getpeername(socket->descriptor, (struct sockaddr *)&peer, &(socklen_t){sizeof peer})) {
    return false;
  }
  // Both families have their port in the same place.
  ((struct sockaddr_in *)&own)->sin_port = ((struct sockaddr_in *)&peer)->sin_port;
  return memcmp(&own, &peer, sizeof own) == 0;
}

static ssize_t moved(ssize_t result) {
  if (result > 0) {
    return result;
  }
  return result < 0 && (errno == EAGAIN || errno == EINTR) ? 0 : -1;
}

ssize_t cw_socket_send(struct cw_socket *socket, const void *data, size_t bytes) {
  if (socket->rings) {
    return cw_rings_send(socket->rings, data, bytes);
  }
  return socket->tls ? cw_tls_send(socket->tls, data, bytes)
                     : moved(send(socket->descriptor, data, bytes, MSG_NOSIGNAL));
}

ssize_t cw_socket_receive(struct cw_socket *socket, void *data, size_t bytes) {
  if (socket->rings) {
    return cw_rings_receive(socket->rings, data, bytes);
  }
  return socket->tls ? cw_tls_receive(socket->tls, data, bytes)
                     : moved(recv(socket->descriptor, data, bytes, 0));
}

bool cw_socket_await(const struct cw_socket *socket, int events, int milliseconds) {
  if (socket->rings) {
    return cw_rings_await(socket->rings, events, milliseconds);
  }
  struct pollfd wanted = {socket->descriptor, (short)events, 0};
  int ready = 0;
  do {
    ready = poll(&wanted, 1, milliseconds);
  } while (ready < 0 && errno == EINTR);
  return ready != 0;
}

void cw_socket_close(struct cw_socket *socket) {
  cw_rings_close(socket->rings);
  cw_tls_close(socket->tls);
  close(socket->descriptor);
  *socket = (struct cw_socket){.descriptor = -1};
}
