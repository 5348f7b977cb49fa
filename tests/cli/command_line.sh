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
# One statement that takes many reads.
{ echo 'numbers = ['; seq -f '%g,' 60000; echo ']'; echo 'puts numbers.sum'; } >"$folder/long"
expect 0 '^1800030000$' shell -n "$folder/long"

printf "create 't', 'cf'\nadd_workload 'w', {table: 't', rate: '50/s'}\nsleep 2\nsave '%s'\n" "$folder/saved.yaml" >"$folder/lab.hbase"
digest=$("$regionlab" shell -n --lang en "$folder/lab.hbase" | sed -n 's/^Saved .*digest \([0-9a-f]*\).*/\1/p')
expect 0 "\"digest\":\"${digest:-none}\"" run "$folder/saved.yaml" --json

expect 0 'Take B' keys --key '{now}_{user}' --key '{reverse(user)}_{seq}' --rows 5000 --emit "$folder/keys.yaml"
expect 0 '^2 of 2 runs passed' run "$folder/keys.yaml" --variant all
expect 0 '"rating":"hot"' keys --data docs/examples/orders.csv --key '{id}' --json
printf 'id,city\n1,\xB1\xB1\xBE\xA9\n' >"$folder/gbk.csv"
expect 2 'gbk.csv:2: .*--encoding' keys --data "$folder/gbk.csv" --key '{city}'
expect 0 'such as 北京' keys --data "$folder/gbk.csv" --key '{city}' --encoding GBK
expect 2 'would overwrite' keys --data "$folder/gbk.csv" --key '{id}' --emit "$folder/gbk.csv"

# A shrunk scenario is saved in another folder, and still finds the files that it names.
cp docs/examples/orders.csv "$folder"
printf '%s\n' 'duration: 20s' 'cluster: {profile: classroom}' "setup: create 't', 'f'; import_csv 't', 'orders.csv'" \
  'workloads: [{data: orders.csv, rate: 5/s, key: "{id}"}]' "timeline: [{at: 3s, do: \"crash server_of('t', '')\"}]" >"$folder/load.yaml"
expect 1 'load-no-wal_replay-seed-1.yaml' fuzz "$folder/load.yaml" --seeds 1..1 --disable wal_replay --out "$folder/found"
expect 1 '✗ durability' run "$folder/found/load-no-wal_replay-seed-1.yaml"

"$regionlab" schema | cmp - schema/scenario.schema.json ||
  { echo "Bring it up to date: regionlab schema --lang en >schema/scenario.schema.json" && exit 1; }
