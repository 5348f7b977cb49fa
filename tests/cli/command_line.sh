#!/usr/bin/env bash
# The program as scripts meet it: exit statuses, and what they read from its output. Usage: command_line.sh PROGRAM
# shellcheck source=tests/cli/expect.sh
source "$(dirname "$0")/expect.sh"

cat >"$folder/crash.yaml" <<'YAML'
duration: 15s
cluster: {profile: classroom}
setup: create 't', 'f'
workloads: [{count: 100}]
timeline: [{at: 1s, do: "crash server_of('t', 'a')"}]
expect: [wal_edits_replayed == 100]
YAML

expect 0 '^wal-replay ' list
expect 0 '^PASS' run "$folder/crash.yaml"
expect 0 '^通过' run "$folder/crash.yaml" --lang zh
expect 0 '"verdict":"pass".*"seed":3' run "$folder/crash.yaml" --json --seed 3
expect 1 'durability .*is gone' run "$folder/crash.yaml" --disable wal_replay
expect 1 '"verdict":"fail"' run "$folder/crash.yaml" --json --set workloads.0.count=99
expect 2 "wal-replay" run wal-replai
expect 2 'hbase.hstore.compaction.min' run "$folder/crash.yaml" --set hbase.hstore.compaction.mim=4

printf '%s\n' "get 'absent', 'r'" "puts 6 * 7" >"$folder/script"
expect 0 '^42$' shell "$folder/script"
expect 1 '^ERROR' shell -n "$folder/script"
expect 2 'missing' shell "$folder/missing"
