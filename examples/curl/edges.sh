#!/bin/sh
# Finds the edges in a binary PGM image: edges.sh IN.pgm OUT.pgm
# The pixels travel raw, as a part of the job's request.
set -eu
. "$(dirname "$0")/api.sh"
in=${1:?the input image} out=${2:?the output image}

size=$(head -n 2 "$in" | tail -n 1)
width=${size% *} height=${size#* }
module=$(upload edges.cu)

job='{
  "module": "'$module'",
  "buffers": {"in": {"type": "u8", "part": "pixels"},
              "out": {"type": "u8", "count": '$((width * height))'}},
  "steps": [{"op": "launch", "kernel": "edges", "block": [16, 16],
             "grid": ['$(((width + 15) / 16))', '$(((height + 15) / 16))'],
             "args": [{"buffer": "in"}, {"buffer": "out"}, '$width', '$height']}],
  "outputs": ["out"], "encoding": "base64"}'
pixels=$(tail -c $((width * height)) "$in" | api /v1/jobs --form-string "job=$job" -F pixels=@- | field base64)

{ printf 'P5\n%s\n255\n' "$size"; echo "$pixels" | base64 -d; } >"$out"
echo "Wrote $out"
