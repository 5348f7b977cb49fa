#!/usr/bin/env bash
# manual.sh REGIONLAB
# The manual is true: its examples run and print what it shows, and its links lead somewhere.
# shellcheck disable=SC2016 # the backquotes and prompts are Markdown's
set -euo pipefail

regionlab=$(realpath "$1")
cd "$(dirname "$0")/../.."
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

check() {
  local status=0
  tests/manual/links.sh "$@" || status=1
  tests/manual/examples.sh "$regionlab" "$@" || status=1
  return $status
}

# catches COMPLAINT LINE...: a page of these lines must fail.
catches() {
  printf '%s\n' "${@:2}" >"$folder/page.md"
  ! check "$folder/page.md" >"$folder/output" && grep -Fq -- "$1" "$folder/output" && return
  echo "A broken page was not caught with '$1':" && cat "$folder/page.md" "$folder/output"
  exit 1
}

catches 'status 2' '```sh' 'regionlab run no-such-scenario' 'regionlab list' '```'
catches 'status 1' '```ruby' "get 'absent', 'r'" '```'
catches 'does not show' '```console' '$ regionlab shell' 'hbase:001:0> puts 6 * 7' '41' '…' '```'
catches 'does not show' '```console' '$ seq 3' '1' '2' '```'
catches 'does not show' '```console' '$ seq 3' '…' '3' '…' '2' '…' '```'
catches 'an error that' '```console' '$ regionlab shell' "hbase:001:0> get 'absent', 'r'" '…' '```'
catches 'status 2' '<!-- file: a.yaml -->' '```yaml' 'duratoin: 1s' '```' '```sh' 'regionlab run a.yaml' '```'
catches 'no example uses' '<!-- file: a.yaml -->' '```yaml' 'duration: 1s' '```'
catches 'has no --sed' '<!-- synopsis -->' '```text' 'regionlab run SCENARIO [--sed N]' '```'
catches 'no comment above it' '```yaml' 'duration: 1s' '```'
catches 'leads to no file' '[a page](absent.md)'
catches 'leads to no heading' '# One' '[a heading](#two)'
catches 'no lab/absent/' 'See `lab/absent/`.'
catches 'no source file absent.cpp' 'See `absent.cpp`.'

pages=(README.md docs/*.md docs/*/*.md)
for page in "${pages[@]:1}"; do
  grep -Fq "($page" README.md || { echo "README.md does not list $page" && exit 1; }
done
# Comments and messages send readers to pages too.
while read -r page; do
  [[ -e $page ]] || { echo "The code names $page, which is not there" && exit 1; }
done < <(grep -rEoh 'docs/[a-z/.-]+\.md' base sim engine lab cli gui | sort -u)
check "${pages[@]}"
