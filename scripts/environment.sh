# shellcheck shell=bash
# Sourced by ./run and the other scripts: installs environment.yml if needed and puts its tools on PATH.

# The environment lives outside the checkout, named for its contents, so that clones share it and an edit to
# environment.yml gets a fresh one.
use_environment() {
  local root=$1 fingerprint
  fingerprint=$(cksum <"$root/environment.yml" | cut -d' ' -f1)
  REGIONLAB_ENV=${REGIONLAB_ENV:-${XDG_CACHE_HOME:-$HOME/.cache}/regionlab/env-$fingerprint}
  [[ -e $REGIONLAB_ENV/.complete ]] || install_environment "$root/environment.yml"
  export REGIONLAB_ENV PATH=$REGIONLAB_ENV/bin:$PATH
}

install_environment() {
  local installer
  for installer in micromamba mamba conda; do
    command -v "$installer" >/dev/null || continue
    echo "Installing the compiler and libraries into $REGIONLAB_ENV (about 3 GB, once)." >&2
    "$installer" env create --yes --quiet --prefix "$REGIONLAB_ENV" --file "$1" >&2
    touch "$REGIONLAB_ENV/.complete"
    return
  done
  echo "regionlab needs micromamba, mamba or conda: get one from https://github.com/conda-forge/miniforge and run this again." >&2
  exit 2
}

# What makes clang read the same standard library and packages as the environment's g++, one flag a line.
clang_flags() {
  echo "--gcc-install-dir=$(dirname "$(c++ -print-libgcc-file-name)")"
  echo "--sysroot=$(c++ -print-sysroot)"
  echo "-isystem$REGIONLAB_ENV/include"
}
