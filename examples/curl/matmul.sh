#!/bin/sh
# Multiplies a 2 x 3 matrix by a 3 x 2 one, with the numbers written in the job.
set -eu
. "$(dirname "$0")/api.sh"

module=$(upload matmul.cu)
api /v1/jobs -H 'Content-Type: application/json' -d '{
  "module": "'"$module"'",
  "buffers": {"a": {"type": "f32", "data": [1, 2, 3, 4, 5, 6]},
              "b": {"type": "f32", "data": [7, 8, 9, 10, 11, 12]},
              "c": {"type": "f32", "count": 4}},
  "steps": [{"op": "launch", "kernel": "matmul", "grid": [1, 1], "block": [16, 16],
             "args": [{"buffer": "a"}, {"buffer": "b"}, {"buffer": "c"}, 2, 3, 2]}],
  "outputs": ["c"]}'
