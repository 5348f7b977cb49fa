#!/usr/bin/env bash
# Lessons and interviews in a terminal, with piped input. Usage: learning.sh PROGRAM
# shellcheck source=tests/cli/expect.sh
source "$(dirname "$0")/expect.sh"

progress=$XDG_DATA_HOME/regionlab/progress.db
lines() { printf '%s\n' "$@"; }

expect 0 '^first-crash ' lesson list
expect 0 '^three-versions ' lesson list --kind myth
expect 2 "Did you mean 'first-crash'" lesson show first-crahs
expect 0 'value=Xiamen' lesson show three-versions
expect 0 '^1 of 1 passed' lesson check three-versions
expect 0 '^Lesson 1: Your first crash' lesson show 1
expect 2 'no lesson 99. They go from 1 to 16' lesson show 99
expect 0 'latest run served 0/s' lesson show clients
[[ $(grep -c 'latest run served 0/s' "$folder/output") == 2 ]] # and not what the solutions serve
lines '# T' '## S' '{{hbase.hregion.memstore.flush.size}}, {{hbase.client.write.buffer}}' >"$folder/sizes.md"
expect 0 '1 MB, 64 KB' lesson show "$folder/sizes.md"
[[ ! -e $progress ]]

lines '# T' '## S' '```yaml' 'expect: regions > 9' '```' >"$folder/untrue.md"
expect 1 'untrue.md:4: .*does not hold' lesson check "$folder/untrue.md"
lines '# T' '## S' '### Gaol: x' >"$folder/slip.md"
expect 2 "slip.md:3: .*Did you mean 'Goal'" lesson play "$folder/slip.md"
lines '# T' '## S' $'\e[2J' >"$folder/escape.md"
expect 0 '\\x1B\[2J' lesson show "$folder/escape.md"

expect 0 '^Stopped at step 1 of' lesson play first-crash </dev/null
expect 0 'The memstore did die' lesson play first-crash < <(lines 1 '' 1 1 2)
expect 0 'Finished +2 of 2' lesson play first-crash < <(lines 1 '' 3 1 2 '' '' :rewind '' 3 '')
expect 0 '已完成' lesson play three-versions --lang zh < <(yes '')
expect 0 '^first-crash .*✓' lesson list

expect 0 '^Lesson 2: ' lesson play 2 </dev/null
expect 0 'number of a choice, from 1 to 4' lesson play three-versions < <(lines "I don't know")
expect 0 '=> \["users"\]' lesson play three-versions < <(lines list)
expect 0 '✗ None: asking' lesson play three-versions < <(lines none)
expect 0 '✓ 只有 Xiamen' lesson play three-versions --lang zh < <(lines '只有 xiamen')

# A learner's own way of doing it counts too.
expect 0 '✓ See what is stored' lesson play cells < <(
  lines 2 'put "notes","todo","f:text","done"' 'flush "notes"' 'scan "notes", RAW=>true, VERSIONS=>5'
)
expect 0 '✓ Get exactly days' lesson play sorted-keys --step 4 < <(
  lines "scan 'visits', STARTROW => 'u1_07', STOPROW => 'u1_00', REVERSED => true"
)
expect 0 '✓ Four regions' lesson play presplitting --step 2 < <(lines "create 'events', 'cf', SPLITS => %w[4 8 c]")
expect 0 '✓ Serve over 120' lesson play clients --step 4 < <(lines 'retries.number = 1')
expect 0 'Write the whole path' lesson play orders --step 2 < <(lines 'key = {order}')
expect 0 'nothing to edit now' lesson play eight-pm < <(lines 'key = {user}')

expect 0 'nothing to review' interview --review </dev/null
expect 0 'Follow-up' lesson play server-dies < <(lines 'its session expires' '' '1 2' 1 '' :quit)
expect 0 '✓ +7/7 +server-dies' interview --review --minutes 5 < <(lines '' all '' all '')
grep -q ' 2/3  Follow-up' "$folder/output"
expect 0 'nothing to review' interview --review </dev/null

expect 0 '^Question 1 of' interview --topic keys --seed 3 </dev/null
expect 0 'Wrote' interview --topic failure --export "$folder/questions.html"
grep -q '<article id="server-dies">' "$folder/questions.html"
expect 0 "workloads.sale.key: .*Did you mean 'bid'" lesson play sale-day --step 2 < <(lines 'workloads.sale.key = {bdi}')
expect 2 'is a scenario.*regionlab run wal-replay' lesson play wal-replay
expect 0 "no command :hnit. Did you mean 'hint'" lesson play sale-day < <(lines ':hnit')

# Killed at any moment, a program leaves a file that the next can use.
for delay in 0.02 0.05 0.08 0.11; do
  timeout --signal=KILL "$delay" "$regionlab" lesson play three-versions < <(yes '') >/dev/null || true
done 2>/dev/null
expect 0 '^first-crash .*✓' lesson list

echo 'not a database, but long enough to be taken for one' >"$progress"
expect 0 'Progress is not being saved' lesson play three-versions </dev/null
grep -q '^not a database' "$progress"
