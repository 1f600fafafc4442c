#include "core/server.h"

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/json.h"
#include "core/rings.h"

enum {
  MAX_HEAD_BYTES = 16 << 10,
  MAX_BODY_BYTES = 4 << 20,
  PATIENCE_MILLISECONDS = 120000,
  SWITCHING_PROTOCOLS = 101,
  OK = 200,
  UNAUTHORIZED = 401,
  BUSY = 429,
  BUSY_TRIES = 12,
  BUSY_PAUSE_MICROSECONDS = 250000,
};

struct address {
  bool secure;
  char authority[280];
  char host[256];
  char port[6];
  const char *prefix;
  int prefix_length;
};

struct reply {
  long status;
  char *body;
};

static const char *variable(const char *name, const char *fallback) {
  const char *value = getenv(name);
  return value && *value ? value : fallback;
}

const char *cw_server_url(void) { return variable("CARAWAY_SERVER", "http://localhost:8080"); }

// The length of the text without white space at its end, or -1 if it is not one visible word.
static int word_length(const char *text) {
  size_t length = 0;
  while (text[length] > ' ' && text[length] < 0x7F) {
    length++;
  }
  return text[length + strspn(text + length, " \t\r\n")] ? -1 : (int)length;
}

static bool parse(const char *url, struct address *address) {
  int length = word_length(url);
  address->secure = strncasecmp(url, "https://", 8) == 0;
  if (length < 0 || (!address->secure && strncasecmp(url, "http://", 7) != 0)) {
    return false;
  }
  const char *authority = strchr(url, ':') + 3;
  int used = 0;
  if (sscanf(authority, "[%255[0-9a-fA-F:.]]%n", address->host, &used) != 1) {
    sscanf(authority, "%255[^]:/?#@[ \t\r\n]%n", address->host, &used);
  }
  int port_length = 0;
  if (sscanf(authority + used, ":%5[0-9]%n", address->port, &port_length) != 1) {
    snprintf(address->port, sizeof address->port, "%s", address->secure ? "443" : "80");
  }
  snprintf(address->authority, sizeof address->authority, "%.*s", used + port_length, authority);
  address->prefix = authority + used + port_length;
  address->prefix_length = (int)(url + length - address->prefix);
  bool prefix_is_path = address->prefix_length == 0 || *address->prefix == '/';
  address->prefix_length -= address->prefix_length > 0 && url[length - 1] == '/';
  return used > 0 && prefix_is_path;
}

static bool send_all(struct cw_socket *socket, const char *text) {
  for (size_t left = strlen(text); left;) {
    ssize_t sent = cw_socket_send(socket, text, left);
    if (sent < 0 || (sent == 0 && !cw_socket_await(socket, POLLOUT, PATIENCE_MILLISECONDS))) {
      return false;
    }
    text += sent;
    left -= (size_t)sent;
  }
  return true;
}

// Returns 0 at the connection's end.
static size_t receive_some(struct cw_socket *socket, char *to, size_t bytes) {
  ssize_t got = 0;
  do {
    got = cw_socket_receive(socket, to, bytes);
  } while (got == 0 && cw_socket_await(socket, POLLIN, PATIENCE_MILLISECONDS));
  return got > 0 ? (size_t)got : 0;
}

static struct reply receive_reply(struct cw_socket *socket) {
  // Byte by byte, since frames may follow the head.
  char *head = cw_new(MAX_HEAD_BYTES + 1);
  size_t length = 0;
  bool whole = false;
  while (!whole && length < MAX_HEAD_BYTES && receive_some(socket, head + length, 1)) {
    length++;
    whole = length >= 4 && memcmp(head + length - 4, "\r\n\r\n", 4) == 0;
  }
  struct reply reply = {whole && strncmp(head, "HTTP/1.", 7) == 0 ? strtol(head + 8, NULL, 10) : 0};
  const char *declared = strcasestr(head, "\r\nContent-Length:");
  size_t wanted = reply.status == OK ? MAX_BODY_BYTES : 0;
  if (declared && reply.status != SWITCHING_PROTOCOLS) {
    wanted = cw_min(strtoull(strchr(declared, ':') + 1, NULL, 10), MAX_BODY_BYTES);
  }
  free(head);
  reply.body = cw_resize(NULL, wanted + 1);
  length = 0;
  for (size_t got = 1; got && length < wanted; length += got) {
    got = receive_some(socket, reply.body + length, wanted - length);
  }
  reply.body[length] = '\0';
  return reply;
}

static bool connect_to(const struct address *address, struct cw_socket *socket) {
  const char *problem = cw_socket_connect(socket, address->host, address->port);
  if (problem) {
    cw_say(
        "no server answers at %s (%s). Start one with 'caraway serve', run the program under "
        "'caraway exec --', or set CARAWAY_SERVER.",
        cw_server_url(), problem);
    return false;
  }
  problem = address->secure ? cw_socket_secure(socket, address->host) : NULL;
  if (problem) {
    cw_say("TLS with %s failed (%s). For a private certificate, name its file in SSL_CERT_FILE.",
           cw_server_url(), problem);
    cw_socket_close(socket);
  }
  return !problem;
}

// If the connection ends meanwhile, the first command finds that out.
static void answer_offer_of_memory(struct cw_socket *socket) {
  char name[64] = {0};
  for (size_t length = 0; length + 1 < sizeof name; length++) {
    if (!receive_some(socket, name + length, 1) || name[length] == '\n') {
      name[length] = '\0';
      break;
    }
  }
  struct cw_rings *rings = cw_rings_open(name, socket->descriptor);
  send_all(socket, "\n");
  socket->rings = rings;
}

// If this succeeds, the socket is open.
static bool exchange(const char *target, bool is_stream, struct cw_socket *socket,
                     struct reply *reply) {
  // In version 1.0, a body never comes in chunks.
  const char *ending =
      is_stream ? "HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: caraway-stream/1" : "HTTP/1.0";
  struct address address = {0};
  const char *key = variable("CARAWAY_KEY", "");
  if (!parse(cw_server_url(), &address)) {
    cw_say("CARAWAY_SERVER must be a URL such as http://localhost:8080.");
    return false;
  }
  if (word_length(key) < 0) {
    cw_say("CARAWAY_KEY must be one word of visible ASCII characters.");
    return false;
  }
  char *request = NULL;
  if (!connect_to(&address, socket)) {
    return false;
  }
  *reply = (struct reply){0};
  bool shares = is_stream && cw_socket_is_local(socket);
  if (asprintf(&request, "GET %.*s%s%s %s\r\nHost: %s%s%.*s\r\n\r\n", address.prefix_length,
               address.prefix, target, shares ? "&share=1" : "", ending, address.authority,
               *key ? "\r\nAuthorization: Bearer " : "", word_length(key), key) >= 0) {
    if (send_all(socket, request)) {
      *reply = receive_reply(socket);
    }
    free(request);
  }
  if (shares && reply->status == SWITCHING_PROTOCOLS) {
    answer_offer_of_memory(socket);
  }
  return true;
}

static void explain(const struct reply *reply) {
  char detail[1024];
  cw_json_text(cw_json_member(reply->body, "detail"), detail, sizeof detail);
  if (reply->status == UNAUTHORIZED) {
    cw_say("the server at %s %s. Set CARAWAY_KEY to one of its keys.", cw_server_url(),
           *variable("CARAWAY_KEY", "") ? "does not know that key" : "needs a key");
  } else if (*detail) {
    cw_say("the server at %s refused: %s", cw_server_url(), detail);
  } else {
    cw_say("%s did not answer as a Caraway server does (status %ld). Check CARAWAY_SERVER.",
           cw_server_url(), reply->status);
  }
}

// Returns the body, with the socket still open, if the reply has the status that is wanted.
static char *request(const char *target, bool is_stream, struct cw_socket *socket) {
  struct reply reply;
  for (int tries = 1; exchange(target, is_stream, socket, &reply); tries++) {
    if (reply.status == (is_stream ? SWITCHING_PROTOCOLS : OK)) {
      return reply.body;
    }
    cw_socket_close(socket);
    // A session that has just ended counts against the quota for a moment.
    bool again = reply.status == BUSY && tries < BUSY_TRIES;
    if (!again) {
      explain(&reply);
    }
    free(reply.body);
    if (!again) {
      break;
    }
    usleep(BUSY_PAUSE_MICROSECONDS);
  }
  return NULL;
}

char *cw_server_get(const char *path) {
  struct cw_socket socket;
  char *body = request(path, false, &socket);
  if (body) {
    cw_socket_close(&socket);
  }
  return body;
}

bool cw_server_open_stream(const char *query, struct cw_socket *socket) {
  char target[1024];
  snprintf(target, sizeof target, "/v1/stream?%s", query);
  char *body = request(target, true, socket);
  bool opened = body != NULL;
  free(body);
  return opened;
}
