#!/usr/bin/env bash
# Fails unless a build for another system says and writes exactly what this system's does, and opens its recordings.
# Usage: same_results.sh PROGRAM OTHER_PROGRAM
set -euo pipefail
programs=("$(realpath "$1")" "$(realpath "$2")")
root=$(realpath "$(dirname "$0")/../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export LC_ALL=C.UTF-8

# try STATUS ARGUMENT... prints what the program says, but for Windows's backslash after the folder of answers.
try() {
  local status=0
  echo "== ${*:2}"
  "$program" "${@:2}" >output 2>&1 || status=$?
  [[ $status == "$1" ]] || { echo "${*:2}: status $status, not $1" && cat output && exit 1; } >&2
  sed -E 's,作业\\+,作业/,g' output
}

runs() {
  local light=(--set workloads.clicks.rate=50/s)
  try 0 run wal-replay --variant all "${light[@]}" --json
  try 0 run wal-replay "${light[@]}" --lang zh --report 报告.html --junit 结果.xml
  sed -i 's/ time="[0-9.]*"//' 结果.xml
  try 0 run first-put read-path cell-lifetime scan-bounds --variant all --json
  try 0 run first-put --record 录制.db
  try 0 fuzz --seeds 1..12 --jobs 2 --json
  try 2 run 不存在.yaml --lang zh
}

shell() {
  printf "create 't', 'f'\r\nput 't', '张三', 'f:a', 2**40\r\nflush 't'\r\nputs 'a\032b'\r\nscan 't'\r\n" >脚本.rb
  try 0 shell -n 脚本.rb
  try 0 shell -n <脚本.rb
  # The limits on nesting must come before the end of the stack.
  { printf '[%.0s' {1..5000} && printf ']%.0s' {1..5000} && echo; } >deep.rb
  try 1 shell -n deep.rb
}

class_work() {
  { echo 用户,订单 && for row in {1..200}; do echo "用户$((row % 7)),$row"; done; } | iconv -t GBK >订单.csv
  try 0 keys --data 订单.csv --encoding gbk --key '{用户}_{订单}' --json
  mkdir 作业
  cp "$root/scenarios/challenges/orders/model.yaml" 作业/张三.yaml
  echo 'seed: 1' >作业/李四.yaml
  try 1 grade orders 作业 --seeds 1..1 --json
  try 0 lesson check sorted-keys orders
  try 0 lesson show first-crash --lang zh
  try 0 --help --lang zh
}

for side in 0 1; do
  program=${programs[side]}
  mkdir -p "$scratch/$side/我的 课程"
  cd "$scratch/$side/我的 课程"
  { runs && shell && class_work; } >transcript </dev/null
  try 0 show "../../0/我的 课程/录制.db" >>transcript
done
diff --recursive --exclude='*.db' --exclude=output "$scratch/0" "$scratch/1"
echo "Both builds agree on $(grep -c '^== ' transcript) commands and $(grep -o '"digest"' transcript | wc -l) digests."
