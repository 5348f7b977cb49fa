#!/usr/bin/env bash
# The program as a newcomer meets it: help, mistakes in its arguments, and what Tab offers. Usage: usage.sh PROGRAM
# shellcheck source=tests/cli/expect.sh
source "$(dirname "$0")/expect.sh"

# expect_help COMMAND... demands of that command, and of those below it, examples whose options exist.
expect_help() {
  local inner options option
  expect 0 "^  .*regionlab $*" "$@" --help
  expect 0 '^示例：' "$@" --help --lang zh
  options=$(sed -n "s/^  regionlab $*//p" "$folder/output" | grep -v '[&|]' | grep -oE -- ' --[a-z-]+' || true)
  [[ $("$regionlab" "$@" --help) != *Commands:* ]] || options=''
  for option in $options; do
    expect 0 "^$option	" --complete "$@" --
  done
  for inner in $("$regionlab" "$@" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'); do
    expect_help "$@" "$inner"
  done
}
expect_help
expect 0 '^Usage: regionlab lesson play NAME' help lesson play
expect 0 '^Usage: regionlab fuzz \[SCENARIO\] --seeds A..B' fuzz --jobs none -h
expect 0 '^  wal_sync  +A write is acknowledged' run --help
expect 2 '^Commands:'
expect 0 '^regionlab [0-9]+\.[0-9]+\.[0-9]+$' --version
expect 0 '^用法：' --help --lang zh_CN
LC_ALL='' LANG=zh_CN.UTF-8 expect 0 '^用法：' --help

expect 2 "no command 'rnu'. Did you mean 'run'" rnu wal-replay
expect 2 "no option '--jsno'. Did you mean '--json'" run wal-replay --jsno
expect 2 "'extra' is one argument too many" list extra
expect 2 'SCENARIO is missing' run
expect 2 '缺少 --seeds' fuzz --lang zh
expect 2 '--seed needs a value' run wal-replay --seed
expect 2 '--junit can be given only once' run wal-replay --junit a --junit b
expect 2 'either --seed or --seeds' run wal-replay --seed 1 --seeds 1..2
expect 2 "--jobs cannot be '0'. It takes a whole number from 1" run wal-replay --jobs 0
expect 2 'It takes one of lesson, myth' lesson list --kind fable
expect 0 ' Myth ' lesson list --kind MYTH

# offers WORDS ARGUMENT... demands just those lines, less their meanings.
offers() {
  local offered
  offered=$("$regionlab" --complete "${@:2}" | cut -f1 | xargs)
  [[ $offered == "$1" ]] || { echo "After '${*:2}', expected '$1' and got '$offered'" && exit 1; }
}
offers 'words compare completion' co
offers 'words play' --lang zh lesson pl
offers 'files wal-replay' run first-put --seed 3 wal-r
offers 'files first-crash' lesson play first-c
offers 'files orders' grade ord
offers 'files' grade orders ord
offers 'folders' fuzz --out ''
offers 'words --seed --seeds' run --see
offers 'words --disable=nonces' run --disable=no
offers 'words zookeeper.session.timeout=' shell --set zookeeper.session.t
offers 'words' run absent.yaml --variant ''
cat >"$folder/my lab.yaml" <<'YAML'
duration: 1s
variants: {longer: {duration: 2s}, "$(date)": {duration: 3s}}
YAML
offers 'words base longer all' compare "$folder/my lab.yaml" --variant ''

# What a stranger wrote cannot command the terminal, not even by the controls above ASCII.
printf '%s\n' 'duration: 1s' 'name: "a\e[2Jb\u009B2J"' >"$folder/controls.yaml"
expect 0 '^a\\x1B\[2Jb\\xC2\\x9B2J' run "$folder/controls.yaml"
