#!/usr/bin/env bash
# examples.sh REGIONLAB PAGE...
# Runs the fenced blocks of each page in order, in a scratch folder of its own. docs/internals/testing.md gives the rules.
set -uo pipefail

regionlab=$(realpath "$1")
root=$(realpath "$(dirname "$0")/../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export LC_ALL=C PATH=$scratch/bin:$PATH
failed=0

# The window's commands draw one picture and leave. They need a display, so without REGIONLAB_GUI they do nothing.
mkdir "$scratch/bin"
ln -s "$regionlab" "$scratch/bin/regionlab"
cat >"$scratch/bin/regionlab-gui" <<'SCRIPT'
#!/usr/bin/env bash
[[ -z ${REGIONLAB_GUI:-} ]] || exec "$REGIONLAB_GUI" "$@" --size 1280x720 --screenshot window.png
SCRIPT
chmod +x "$scratch/bin/regionlab-gui"

# fail WHY [DETAIL]
fail() {
  echo "$page:$block_line: $1"
  [[ -z ${2:-} ]] || head -n 80 <<<"$2" | sed 's/^/    /'
  failed=1
}

# attempt COMMAND INPUT sets `output` and `status`. The command sees the status of the one before it in $?.
attempt() {
  output=$(cd "$folder" && XDG_DATA_HOME=$folder/data bash -o pipefail -c "(exit $status); $1" 2>&1 <<<"$2" | sed 's/ *$//')
  status=$?
  commands+=$1$'\n'
}

must_succeed() {
  attempt "$@"
  [[ $status == 0 ]] || fail "status $status from: $1" "$output"
}

# In what a page shows, … stands for any text, and on a line of its own for any lines.
is_shown() {
  local shown=$'\n'$1 rest=$'\n'$output$'\n' piece
  shown=${shown//$'\n'…$'\n'/…$'\n'}
  [[ $rest == "${shown%%…*}"* ]] || return 1
  while [[ $shown == *…* ]]; do
    piece=${shown%%…*}
    [[ $rest == *"$piece"* ]] || return 1
    rest=${rest#*"$piece"} shown=${shown#*…}
  done
  [[ $rest == *"$shown" && ($1 == *…* || $rest == "$shown") ]]
}

# run_exchange COMMAND TYPED SHOWN
run_exchange() {
  [[ -n $1 ]] || { fail "a transcript starts with '\$ COMMAND'" && return; }
  [[ -n $2$3 ]] || { must_succeed "$1" '' && return; }
  attempt "$1" "$2"
  [[ $status -le 1 && ($3 == *ERROR* || $output != *ERROR*) ]] || fail "an error that the page does not show, from: $1" "$output"
  is_shown "$3" || fail "the page does not show what this prints: $1" "$output"
}

run_transcript() {
  local line command='' typed='' shown=''
  while IFS= read -r line; do
    if [[ $line == '$ '* ]]; then
      [[ -z $command$typed$shown ]] || run_exchange "$command" "$typed" "$shown"
      command=${line#'$ '} typed='' shown=''
    elif [[ $line =~ ^hbase:[0-9]+:0\>\ (.*) ]]; then
      typed+=${BASH_REMATCH[1]}$'\n'
    else
      shown+=$line$'\n'
    fi
  done <<<"$1"
  run_exchange "$command" "$typed" "$shown"
}

# Every option of a synopsis must be in its command's help. An indented line goes on with the command above it.
check_synopsis() {
  local line option
  while IFS= read -r line; do
    [[ $line =~ ^regionlab(-gui|(\ [a-z]+)+) ]] && must_succeed "${BASH_REMATCH[0]} --help" ''
    [[ -n $output ]] || continue
    while read -r option; do
      grep -Eq -- "$option( |$)" <<<"$output" || fail "its help has no $option: $line"
    done < <(grep -Eo -- '--[a-z-]+' <<<"$line")
  done <<<"$1"
}

# run_block LANGUAGE COMMENT_ABOVE TEXT
run_block() {
  case $2 in
    '<!-- not run: '?*' -->') ;;
    '<!-- synopsis -->') check_synopsis "$3" ;;
    '<!-- file: '?*' -->')
      local name=${2:11:-4}
      mkdir -p "$(dirname "$folder/$name")" && printf '%s\n' "$3" >"$folder/$name"
      files+=("$name")
      ;;
    '<!-- input of: '?*' -->') must_succeed "${2:15:-4}" "$3" ;;
    *)
      case $1 in
        sh) must_succeed "set -e"$'\n'"$3" '' ;;
        ruby) must_succeed 'regionlab shell -n' "$3" ;;
        console) run_transcript "$3" ;;
        *) fail "this block is not run, and no comment above it says why" ;;
      esac
      ;;
  esac
}

run_page() {
  local line above='' fence='' language text number=0 name
  folder=$(mktemp -d "$scratch/page.XXXXXX") status=0 output='' commands='' files=()
  ln -s "$root"/{docs,lessons,scenarios} "$folder"
  ln -s "$scratch/bin" "$folder/build"
  while IFS= read -r line || [[ -n $line ]]; do
    number=$((number + 1))
    if [[ -z $fence && $line =~ ^\ *(\`{3,}|~{3,})(.*) ]]; then
      fence=${line%"${BASH_REMATCH[2]}"} language=${BASH_REMATCH[2]} text='' block_line=$number
    elif [[ -z $fence ]]; then
      above=$line
    elif [[ $line == "$fence" ]]; then
      run_block "$language" "$above" "${text%$'\n'}"
      fence='' above=''
    else
      text+=$line$'\n'
    fi
  done <"$page"
  [[ -z $fence ]] || fail "this block is never closed"
  for name in "${files[@]}"; do
    [[ $commands == *"${name%%/*}"* ]] || grep -rqF "${name##*/}" "$folder" || fail "no example uses the file $name"
  done
}

for page in "${@:2}"; do run_page; done
exit $failed
