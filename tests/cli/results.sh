#!/usr/bin/env bash
# What run, compare and grade leave for CI and for teachers. Usage: results.sh PROGRAM
# shellcheck source=tests/cli/expect.sh
source "$(dirname "$0")/expect.sh"
cd "$folder"

# holds FILE TEXT
holds() {
  grep -Fq -- "$2" "$1" && return
  echo "$1 lacks: $2"
  exit 1
}

cat >task.yaml <<'YAML'
name: "<script>&\x01"
duration: 4s
cluster: {profile: classroom}
editable: [workloads.w.key]
setup: create 't', 'f', {NUMREGIONS => 6, SPLITALGO => 'HexStringSplit'}
workloads: [{name: w, rate: 300/s}]
expect: [{that: "hottest_region_share(1s..3s) < 0.5", points: 10, title: {en: Spread, zh: 分散}}]
variants:
  "<hot>\x02": {workloads.w.key: "<b>{now}_{seq}"}
YAML

expect 1 '^1 of 2 runs passed' run task.yaml --variant all --junit results.xml --report report.html
[[ $(tail -1 output) == "regionlab-gui task.yaml --variant \$'<hot>\\x02' --seed 1 --at 3s --view keys" ]]
holds results.xml 'failures="1" errors="0"'
holds results.xml 'classname="task.&lt;hot>\x02.seed-1"'
holds report.html '&lt;script&gt;&amp;\x01'
holds report.html '&lt;b&gt;1798'
holds report.html '存在热点 Region'
if grep -Eq '<script|https?:|src=' report.html; then exit 1; fi
expect 1 '"findings":\[\{"kind":' run task.yaml --set 'workloads.w.key={now}_{seq}' --json --record run.db
expect 0 'A hot region in t' show run.db

printf 'duration: 1s\nsetup: drop "absent"\n' >broken.yaml
expect 2 'setup. failed' run task.yaml broken.yaml --junit results.xml
holds results.xml 'failures="0" errors="1"'
holds results.xml 'classname="task.base.seed-1"'
expect 2 '^error: ' run absent.yaml --junit first.xml
holds first.xml '<error message="'
echo 'id,user' >orders.csv
expect 2 '^error: ' run absent.yaml --junit orders.csv
holds orders.csv 'id,user'

expect 2 'would overwrite' run task.yaml --report ./task.yaml
expect 2 'named like a scenario' run --junit other.yaml task.yaml
expect 2 'would both write' run task.yaml --junit same --report ./same
expect 2 '^error: Cannot write' run task.yaml --junit absent/results.xml
[[ $(wc -l <output) == 1 ]]

expect 1 '^  结论  +通过  +失败$' compare task.yaml --lang zh --report report.html
holds report.html 'Differences from A'
expect 0 '"vary":\{"workloads.w.key":"\{hex\(crc32\(seq\), 4\)\}","cluster.servers":"2"\}' \
  compare task.yaml --json --vary 'workloads.w.key={uuid()},{hex(crc32(seq), 4)}' --vary cluster.servers=2,3
[[ $(wc -l <output) == 4 ]]
expect 2 'nothing to compare' compare task.yaml --variant base

mkdir class
echo 'workloads.w.key: "{md5(seq)}"' >class/张三.yaml
echo 'workloads.w.key: "{now}_{seq}"' >'class/=1+1.yaml'
echo 'duration: [' >class/broken.yaml
expect 0 '张三.yaml  10/10' grade task.yaml class/张三.yaml --seeds 1
expect 1 '^3 answers: 1 with full marks, 1 that could not be run' grade task.yaml class --seeds 1..2 --csv marks.csv
[[ $(head -1 marks.csv) == $'\xEF\xBB\xBFname,score,out_of,Spread,seed,answer,remarks\r' ]]
holds marks.csv '张三,10,10,10,1,class/张三.yaml,'
holds marks.csv "'=1+1,0,10,0,1,"
holds marks.csv 'broken,0,10,0,,class/broken.yaml,'
expect 1 '"score":0,"out_of":10,"seed":null,"error":"class/broken.yaml:' grade task.yaml class/broken.yaml --json
expect 2 'no answer or folder' grade task.yaml klass
expect 2 'would overwrite' grade task.yaml class --csv class/broken.yaml
