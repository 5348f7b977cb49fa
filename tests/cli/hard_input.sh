#!/usr/bin/env bash
# Hard input and hard times, as the program meets them. Usage: hard_input.sh PROGRAM
# shellcheck source=tests/cli/expect.sh
source "$(dirname "$0")/expect.sh"
cd "$folder"

cat >small.yaml <<'YAML'
duration: 1s
setup: create 't', 'f'
workloads: [{count: 10}]
YAML

# Mistakes have status 2 however they arrive.
: >empty.yaml
expect 2 'empty.yaml: The file is empty' run empty.yaml
expect 2 "Did you mean 'rs2'" run small.yaml --set "timeline=[{at: 0s, do: \"crash 'sr2'\"}]"
expect 2 "是不是想写 'workloads'" run small.yaml --set worklods=null --lang zh
expect 2 "Did you mean 'zookeeper.session.timeout'" run small.yaml --set zookeeper.sesion.timeout=1
expect 2 'does not fit into the memory limit' run small.yaml --set workloads.0.preload=1,000,000,000
expect 2 'from 1 to 10,000' run small.yaml --set hbase.regionserver.handler.count=2000000000
expect 2 'more than 100,000,000 times' run small.yaml --set duration=30d --set 'timeline=[{every: 1ms, mark: m}]'
expect 2 'small.yaml: The cluster did not come up' run small.yaml --set hbase.rpc.timeout=1
expect 2 'memory limit of 1 MB' shell --set memory_limit=1MB <<<"create 't', 'f'; loop { put 't', 'r', 'f:a', 'v' * 99999 }"
expect 1 'holds more than 256 MB' shell -n <<<'all = []; 1000.times { all << Regexp.new("\\pL{200}") }'

# Scripts in other encodings are refused, and never stored as other bytes than were meant.
printf '\xFF\xFEl\0i\0s\0t\0\r\0\n\0' >utf16.hbase
expect 2 'not UTF-8' shell utf16.hbase
expect 2 'not UTF-8' shell <utf16.hbase
printf "create 't', 'f' # \xBD\xA8\xB1\xED\r\nput 't', 'r', 'f:a', '\xD5\xC5'\r\n" >gbk.hbase
expect 1 'not UTF-8' shell -n gbk.hbase
printf 'puts 42\r\n\x1A' >dos.hbase
expect 0 '^42$' shell -n dos.hbase
expect 2 'longer than' shell < <(head -c 20000000 /dev/zero | tr '\0' x)
expect 0 'no node .\\x1B\[2J' shell <<<'crash "\e[2J"'

# A scenario writes no file.
expect 1 'cannot use it' run small.yaml --set "timeline=[{at: 0s, do: \"save 'mine.yaml'\"}]"
[[ ! -e mine.yaml ]]

# A disk that is full leaves the earlier file, and no draft.
mkdir out
for option in --record --report; do
  echo earlier >out/result
  (ulimit -f 8 && expect 2 "Cannot write 'out/result'" run small.yaml --json "$option" out/result)
  [[ $(cat out/result) == earlier && $(ls out) == result ]]
done
if [[ -w /dev/full ]]; then
  status=0
  "$regionlab" run small.yaml --json >/dev/full 2>complaint || status=$?
  [[ $status == 2 ]]
  grep -q 'Cannot write the output' complaint
fi
