# What check-distribution and check-image share.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
work=$(mktemp -d)
server=

say() { printf '\n== %s\n' "$*"; }
fail() { echo "FAILED: $*" >&2; exit 1; }

# expect TEXT COMMAND... runs the command, which must succeed and print the text.
expect() {
  local wanted=$1 output
  shift
  output=$("$@") || fail "$*: $output"
  echo "$output"
  [[ $output == *"$wanted"* ]] || fail "expected $wanted"
}

# start_server COMMAND... runs a server in the background, and sets $port once it listens.
start_server() {
  : >"$work/server.log"
  "$@" >"$work/server.log" 2>&1 &
  server=$!
  until port=$(sed -n 's|.*Listening on http://[^:]*:\([0-9]*\).*|\1|p' "$work/server.log" | grep .); do
    kill -0 "$server" 2>/dev/null || fail "the server did not start: $(cat "$work/server.log")"
    sleep 0.5
  done
}

stop_server() {
  [ -z "$server" ] || { kill "$server" 2>/dev/null && wait "$server"; } || true
  server=
}
