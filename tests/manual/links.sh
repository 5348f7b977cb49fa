#!/usr/bin/env bash
# links.sh PAGE...
# Fails if a page links to a file or a heading that is not there, or names a source file or folder that is not.
set -uo pipefail
export LC_ALL=C

root=$(realpath "$(dirname "$0")/../..")
folders='base|sim|platform|engine|lab|cli|gui|tests|bench|cmake|scripts|packaging|docs|lessons|scenarios|schema|\.ci|\.github'
sources=$(cd "$root" && find . -path './build*' -prune -o -type f \( -name '*.h' -o -name '*.cpp' \) -print)
failed=0

fail() {
  echo "$page: $1"
  failed=1
}

# A page without its fenced blocks.
prose_of() {
  awk '!fence && match($0, /^```+/) { fence = substr($0, 1, RLENGTH); next } !fence { print } $0 == fence { fence = "" }' "$1"
}

# As GitHub makes them from headings.
anchors_of() {
  prose_of "$1" | sed -En 's/^#+ //p' | tr '[:upper:] ' '[:lower:]-' | tr -d '!-,./:-@[-^`{-~' | sed -E 's/，|：|？|、|（|）//g'
}

check_link() {
  local file=${1%%#*}
  [[ -z $file ]] && file=$page || file=$(dirname "$page")/$file
  if [[ ! -e $file ]]; then
    fail "the link $1 leads to no file"
  elif [[ $1 == *'#'* ]] && ! grep -Fqx -- "${1#*#}" <<<"$(anchors_of "$file")"; then
    fail "the link $1 leads to no heading"
  fi
}

# A path from the root must exist. A source file may also go by the end of its path.
check_path() {
  if [[ $1 =~ ^($folders)/ ]]; then
    [[ -e $root/$1 || ($1 == *'*'* && -n $(compgen -G "$root/$1")) ]] || fail "there is no $1"
  elif [[ $1 == *.h || $1 == *.cpp ]]; then
    [[ $sources$'\n' == *"/$1"$'\n'* ]] || fail "there is no source file $1"
  fi
}

for page; do
  while read -r link; do
    [[ $link == *://* ]] || check_link "$link"
  done < <(prose_of "$page" | grep -Eo '\]\([^) ]+\)' | sed -E 's/^..(.*).$/\1/')
  # shellcheck disable=SC2016 # the backquotes are Markdown's
  while read -r path; do check_path "$path"; done < <(prose_of "$page" | grep -Eo '`[^`]+`' | tr -d '`' | grep -Ex '[a-z0-9_./*-]+')
done
exit $failed
