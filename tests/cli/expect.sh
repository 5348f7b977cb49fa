# What the tests of the command line share. Each takes the program as its argument.
# shellcheck shell=bash
set -euo pipefail

regionlab=$(realpath "$1")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
export LC_ALL=C XDG_DATA_HOME=$folder/data

# expect STATUS PATTERN ARGUMENT...
expect() {
  local status=0
  "$regionlab" "${@:3}" >"$folder/output" 2>&1 || status=$?
  [[ $status == "$1" ]] && grep -Eq -- "$2" "$folder/output" && return
  echo "regionlab ${*:3}: expected status $1 and /$2/, got status $status and:"
  cat "$folder/output"
  exit 1
}
