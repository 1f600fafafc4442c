#!/bin/sh
# Lets a hot spot cool on a 64 x 64 plate. The plate stays on the device, in a session.
set -eu
. "$(dirname "$0")/api.sh"

module=$(upload heat.cu)
session=/v1/sessions/$(api /v1/sessions -X POST | field id)
trap 'api "$session" -X DELETE >/dev/null' EXIT

run() {
  api "$session/jobs" -H 'Content-Type: application/json' -d '{"module": "'"$module"'", '"$1"'}'
}
spread() {
  echo '{"op": "launch", "kernel": "spread", "grid": [4, 4], "block": [16, 16],
         "args": [{"buffer": "'"$1"'"}, {"buffer": "'"$2"'"}, 64]}'
}
centre='{"buffer": "plate", "offset": '$((4 * (32 * 64 + 32)))'}'

run '"buffers": {"plate": {"type": "f32", "count": 4096}, "spare": {"type": "f32", "count": 4096},
                 "probe": {"type": "f32", "count": 1}},
     "steps": [{"op": "write", "to": {"symbol": "diffusivity"}, "value": {"f32": 0.2}},
               {"op": "write", "to": '"$centre"', "value": {"f32": 1000}}]' >/dev/null

for step in 2 4 6 8 10; do
  result=$(run '"steps": ['"$(spread plate spare), $(spread spare plate)"',
                  {"op": "copy", "from": '"$centre"', "to": {"buffer": "probe"}, "bytes": 4}],
                "outputs": ["probe"]')
  echo "step $step: centre $(echo "$result" | sed 's/.*"data":\[\([^]]*\)\].*/\1/')"
done
