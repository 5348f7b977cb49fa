# shellcheck shell=bash
# Sourced by ./run: what `./run install PREFIX` checks before it builds, and says afterwards.

# require_prefix ARGUMENT... exits unless the arguments are one folder that can be installed into.
require_prefix() {
  [[ $# -eq 1 && -n $1 && $1 != -* && $1 != PREFIX=* && $1 != \~* ]] ||
    refuse "Give one folder to install into, in quotes if it has spaces. For yourself alone: ./run install ~/.local"
  # CMake would take the one for a separator of lists, and the other for one of folders.
  [[ $1 != *\;* && ($1 != *\\* || $REGIONLAB_SYSTEM == win) ]] || refuse "The folder's name cannot hold ; or \\. Choose another."
  local folder
  for folder in "$1"/{bin,lib,share}; do
    until [[ -e $folder ]]; do folder=$(dirname "$folder"); done
    [[ -d $folder ]] || refuse "Cannot install into '$1': '$folder' is a file. Name a folder."
    [[ -w $folder ]] || refuse "Cannot install into '$1': you may not write to '$folder'." \
      "For yourself alone: ./run install ~/.local" \
      "For everyone:       ./run package, and unpack that as root; see docs/install.md"
  done
}

# tell_of_installation PREFIX USERS_PATH
tell_of_installation() {
  local bin
  bin=$(cd "$1/bin" && pwd)
  echo "Installed regionlab and regionlab-gui in $bin."
  [[ :$2: == *":$bin:"* ]] || echo "To start them by name, add that folder to PATH."
  echo "The manual, and scenarios and lessons to copy, are in ${bin%/bin}/share/regionlab."
}
