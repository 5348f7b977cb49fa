# Completes regionlab and regionlab-gui in bash. The programs say what fits; this only asks them.
# shellcheck shell=bash

_regionlab() {
  # bash cuts words at = and :, so they are put together again, without their quotes.
  local words=() piece previous='' index
  for ((index = 0; index <= COMP_CWORD; index++)); do
    piece=${COMP_WORDS[index]//[\"\'\\]/}
    if [[ $piece == [=:] || ($previous == [=:] && ${COMP_LINE:0:COMP_POINT} == *"$previous${COMP_WORDS[index]}"*) ]]; then
      words[${#words[@]} - 1]+=$piece
    else
      words+=("$piece")
    fi
    previous=$piece
  done
  words=("${words[@]/#\~\//$HOME/}")

  # Only what follows the last cut is replaced.
  local typed=${words[${#words[@]} - 1]} kind word
  local lead=${typed%"${typed##*[=:]}"}
  COMPREPLY=()
  {
    read -r kind
    while IFS=$'\t' read -r word _; do COMPREPLY+=("${word#"$lead"}"); done
  } < <("${words[0]}" --complete "${words[@]:1}" 2>/dev/null)

  if [[ $kind == files || $kind == folders ]]; then
    local action=file
    [[ $kind == folders ]] && action=directory
    while IFS= read -r word; do COMPREPLY+=("$word"); done < <(compgen -A "$action" -- "$2")
    compopt -o filenames 2>/dev/null
  elif [[ ${COMPREPLY[0]-} == *= ]]; then
    compopt -o nospace 2>/dev/null
  fi
  return 0
}

complete -F _regionlab regionlab regionlab-gui
