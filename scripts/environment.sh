# shellcheck shell=bash
# Sourced by ./run and the other scripts: installs environment.yml if needed and puts its tools on PATH.

# refuse LINE... ends with the status of bad input.
refuse() {
  printf '%s\n' "$@" >&2
  exit 2
}

# As conda-forge names them. On Windows this runs in Git's bash.
case $(uname) in
  Darwin) REGIONLAB_SYSTEM=osx ;;
  MINGW* | MSYS*) REGIONLAB_SYSTEM=win ;;
  *) REGIONLAB_SYSTEM=linux ;;
esac

# The environment lives outside the checkout, named for its contents, so that clones share it and an edit to
# environment.yml gets a fresh one. Its bin/, include/ and lib/ are below REGIONLAB_TOOLS.
use_environment() {
  local root=$1 fingerprint
  fingerprint=$(cksum <"$root/environment.yml" | cut -d' ' -f1)
  [[ -n ${REGIONLAB_ENV:-} ]] || REGIONLAB_ENV=$(folder_of_environments)/env-$fingerprint
  suits_compiler "$REGIONLAB_ENV" ||
    refuse "The compiler cannot work from '$REGIONLAB_ENV'. Set REGIONLAB_ENV to a path without spaces or punctuation."
  [[ -e $REGIONLAB_ENV/.complete ]] || install_environment "$root/environment.yml"
  export REGIONLAB_ENV REGIONLAB_TOOLS=$REGIONLAB_ENV
  # CMake writes C:/Users where bash has /c/Users.
  [[ $REGIONLAB_SYSTEM != win ]] || REGIONLAB_TOOLS=$(cygpath --mixed "$REGIONLAB_ENV/Library")
  PATH=$(cd "$REGIONLAB_TOOLS/bin" && pwd):$PATH
}

# The one that builds the programs, in the environment's bin/.
compiler_name() {
  case $REGIONLAB_SYSTEM in
    linux) echo c++ ;;
    osx) echo clang++ ;;
    win) echo clang++.exe ;;
  esac
}

# The environment's g++ has its own path, unquoted, among its built-in options. Chinese does no harm there.
suits_compiler() {
  [[ $REGIONLAB_SYSTEM == win || $1 != *[[:space:]\"\'\\\$\;,:%]* ]]
}

folder_of_environments() {
  local folder=${XDG_CACHE_HOME:-$HOME/.cache}/regionlab
  if ! suits_compiler "$folder"; then
    folder=/var/tmp/regionlab-$UID
    [[ -e $folder ]] || mkdir -m 700 "$folder"
    # Anyone may make a folder there, and programs are going to run from it.
    [[ -O $folder && ! -L $folder ]] || refuse "$folder is someone else's. Set REGIONLAB_ENV to a folder of your own."
  fi
  echo "$folder"
}

# for_system SYSTEM copies environment.yml from its input, with only that system's lines. No installer can do that.
for_system() {
  awk -v ours="$1[a-z ]*]\$" '!/\]$/ { print; next } $0 ~ ours { sub(/# - /, "- "); print }'
}

install_environment() {
  local installer scratch
  # Their set-up often leaves only a shell function and these variables, and nothing on PATH.
  for installer in micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}"; do
    command -v "$installer" >/dev/null || continue
    echo "Installing the compiler and libraries into $REGIONLAB_ENV (about 3 GB, once)." >&2
    scratch=$(mktemp -d)
    for_system "$REGIONLAB_SYSTEM" <"$1" >"$scratch/environment.yml"
    "$installer" env create --yes --quiet --prefix "$REGIONLAB_ENV" --file "$scratch/environment.yml" >&2
    rm -r "$scratch"
    keep_licenses
    touch "$REGIONLAB_ENV/.complete"
    return
  done
  refuse "regionlab needs micromamba, mamba or conda: get one from https://github.com/conda-forge/miniforge and run this again."
}

# An installation needs the packages' licences. They are only among the downloads, which `conda clean` deletes.
keep_licenses() {
  local download
  mkdir -p "$REGIONLAB_ENV/licenses"
  sed -n 's/^ *"extracted_package_dir": "\(.*\)",*$/\1/p' "$REGIONLAB_ENV"/conda-meta/*.json |
    while IFS= read -r download; do
      [[ ! -d $download/info/licenses ]] || cp -R "$download/info/licenses" "$REGIONLAB_ENV/licenses/${download##*[/\\]}"
    done
}

# What makes clang read the same standard library and packages as the environment's g++, one flag a line.
clang_flags() {
  echo "--gcc-install-dir=$(dirname "$(c++ -print-libgcc-file-name)")"
  echo "--sysroot=$(c++ -print-sysroot)"
  echo "-isystem$REGIONLAB_ENV/include"
}
