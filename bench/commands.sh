#!/usr/bin/env bash
# Times whole commands on the wall clock, as their users wait for them. `./run bench` starts it.
set -euo pipefail

program=${1:?usage: bench/commands.sh REGIONLAB}
bench=$(dirname "$0")
TIMEFORMAT=%3R

# best_of TIMES COMMAND... prints the fewest seconds that the command took. Only `grade` may give 1, for lost marks.
best_of() {
  local round
  for ((round = 0; round < $1; ++round)); do
    { time "${@:2}" >/dev/null 2>&1; } 2>&1 || [[ $? -eq 1 && $3 == grade ]] || { echo "${*:2} failed" >&2 && exit 1; }
  done | sort -n | sed -n 1p
}

# on_two_cores NAME ARGUMENT...
on_two_cores() {
  local one two
  one=$(best_of 2 "$program" "${@:2}" --jobs 1)
  two=$(best_of 2 "$program" "${@:2}" --jobs 2)
  awk -v name="$1" -v one="$one" -v two="$two" \
    'BEGIN { printf "%s: %.2f s on one core, %.2f s on two, %.2f times as fast\n", name, one, two, one / two }'
}

drill=$(best_of 20 "$program" run "$bench/crash-drill.yaml")
echo "crash drill: $drill s"
on_two_cores fuzz fuzz --seeds 1..600
on_two_cores grade grade orders "$bench/../scenarios/challenges/orders"
# shellcheck disable=SC2046 # one argument for each name
on_two_cores run run $("$program" list | cut -d' ' -f1) --variant all
