#!/usr/bin/env bash
# Installs and packages on Linux as a user would, and then uses both results from awkward folders, with an empty
# environment. It needs xvfb-run, desktop-file-validate, bash-completion, zsh and fish.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
# shellcheck source=scripts/environment.sh
source "$root/scripts/environment.sh"
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
umask 022

fail() { echo "FAILED: $*" >&2 && exit 1; }

# expect STATUS PATTERN COMMAND...
expect() {
  local status=0
  "${@:3}" >output 2>&1 || status=$?
  [[ $status == "$1" ]] && grep -Eq -- "$2" output && return
  cat output >&2
  fail "${*:3}: expected status $1 and /$2/, got status $status"
}

# Root hands over to a user who cannot reach its home, and so neither the compiler's environment.
as_user=(env)
if [[ $UID -eq 0 ]]; then
  as_user=(setpriv --reuid=65534 --regid=65534 --clear-groups env)
  chmod 777 "$folder"
fi
bare() { "${as_user[@]}" -i PATH="$folder/links:/usr/bin:/bin" HOME="$folder/home" LANG=C.UTF-8 TERM=xterm "$@"; }

# Nothing may come from the build machine: a library is the installation's own, or a part of the C library.
check_libraries() {
  local strays
  strays=$(bare ldd "$1"/bin/* | grep '=>' | grep -vF "$1/" | grep -vE '^\s*lib(c|dl|m|pthread|rt)\.so' || true)
  [[ -z $strays ]] || fail "these libraries are not bundled: $strays"
  strays=$(find "$1/lib" -mindepth 1 -maxdepth 1 ! -name regionlab)
  [[ -z $strays ]] || fail "other programs would find these: $strays"
}

# The programs are started through links, as from a folder on PATH.
check_programs() {
  bare mkdir -p links home
  ln -sf "$1"/bin/* links/
  expect 0 "$1/share/regionlab/README.md" bare regionlab --help
  expect 0 "\"digest\":\"$digest\"" bare regionlab run first-put --json --record run.db
  expect 0 "\"digest\":\"$digest\"" bare regionlab run "$1/share/regionlab/scenarios/first-put.yaml" --json
  expect 0 'first-put' bare regionlab show run.db
  expect 0 '^PASS' bare regionlab lesson check "$1/share/regionlab/lessons/cells.md"
  printf 'city\n\xB1\xB1\xBE\xA9\n' >gbk.csv
  expect 0 'such as 北京_[0-9a-f]{32}' bare regionlab keys --data gbk.csv --encoding GBK --key '{city}_{md5(city)}'
  expect 0 $'\e\\[32mPASS' bare script -qec 'regionlab run first-put' /dev/null
  expect 0 '^PASS' bare NO_COLOR=1 script -qec 'regionlab run first-put' /dev/null
  expect 0 'hbase:001:0>' bare timeout 60 script -qec 'regionlab shell' /dev/null <<<exit
  ! grep -q 'dumb terminal' output || fail "the shell's prompt cannot find its terminfo"
  expect 2 'no display' bare regionlab-gui first-put
  rm -f window.png
  bare xvfb-run --auto-servernum regionlab-gui first-put --lang zh --size 1280x720 --screenshot window.png
  [[ -s window.png ]] || fail "the window took no picture"
  desktop-file-validate "$1/share/applications/regionlab.desktop"
}

check_notices() {
  local notices=$1/share/regionlab/THIRD-PARTY-NOTICES.txt words
  for words in '^  cli11 ' '^  imgui ' 'GNU LESSER GENERAL PUBLIC' 'GCC RUNTIME LIBRARY EXCEPTION' 'SIL OPEN FONT LICENSE'; do
    grep -q "$words" "$notices" || fail "the notices lack '$words'"
  done
  # A library that no package brought, and one whose package has no licence file.
  mkdir -p mock/conda-meta
  printf '%s\n' '{"name": "bare", "version": "1", "license": "Odd-1.0", "extracted_package_dir": "gone", "files": [' \
    '"lib/libbare.so"' ']}' >mock/conda-meta/bare.json
  cat >notices.cmake <<CMAKE
set(ENVIRONMENT "$folder/mock")
include("$root/packaging/bundle/notices.cmake")
write_notices(notices.txt "$folder/mock/lib/\${LIBRARY}")
CMAKE
  expect 1 'No package' cmake -DLIBRARY=libstray.so -P notices.cmake
  expect 1 'bare has no licence' cmake -DLIBRARY=libbare.so -P notices.cmake
}

# Each shell must find the installed script by itself.
check_completions() {
  local shell
  cp "$root/tests/packaging/press-tab.zsh" .
  for shell in bash zsh fish; do
    typed() { bare XDG_DATA_DIRS="$1/share" timeout 60 zsh press-tab.zsh "$shell" "$2"; }
    expect 0 '<run><wal-replay>' typed "$1" 'regionlab run wal-r'
    expect 0 '<--variant><twice>' typed "$1" 'regionlab-gui wal-replay --variant tw'
    expect 0 '<--view=recovery>' typed "$1" 'regionlab-gui --view=rec'
    expect 0 '<--set><zookeeper.session.timeout=>' typed "$1" 'regionlab run --set duration=5s --set zookeeper.session.t'
    touch 'my 实验.yaml'
    expect 0 '<compare><my 实验.yaml>' typed "$1" 'regionlab compare my'
  done
}

touch file
expect 2 'one folder' "$root/run" install
expect 2 'one folder' "$root/run" install two words
expect 2 'is a file' "$root/run" install file/below

mkdir -p '我的 程序 100%/share'
chmod 751 '我的 程序 100%/share'
expect 0 'Installed' "$root/run" install '我的 程序 100%'
expect 0 "^Exec=\"$folder/我的 程序 100%%/bin/regionlab-gui\"" cat '我的 程序 100%/share/applications/regionlab.desktop'
expect 0 '^751$' stat -c %a '我的 程序 100%/share'
archive=$("$root/run" package)
use_environment "$root"
digest=$("$root/build/regionlab" run first-put --json | grep -oP '"digest":"\K\w+')

mv '我的 程序 100%' 'moved 之后'
mkdir '课程 材料'
tar -xf "$archive" -C '课程 材料' --strip-components=1
for prefix in "$folder/moved 之后" "$folder/课程 材料"; do
  check_libraries "$prefix"
  check_programs "$prefix"
done
check_notices "$prefix"
check_completions "$prefix"
echo "The installation and the archive ($(du -h "$archive" | cut -f1)) work."
