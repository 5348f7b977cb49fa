#compdef regionlab regionlab-gui
# Completes regionlab and regionlab-gui in zsh. The programs say what fits; this only asks them.

_regionlab() {
  local -a typed lines whole unfinished
  local line entry result=1
  typed=("${(@Q)words[1,CURRENT-1]}" "${(Q)PREFIX}")
  typed=("${(@)typed/#\~\//$HOME/}")
  lines=("${(@f)$("$typed[1]" --complete "${(@)typed[2,-1]}" 2>/dev/null)}")

  for line in "${(@)lines[2,-1]}"; do
    entry=${${line/$'\t'/:}%:}
    if [[ $line == *=$'\t'* ]]; then unfinished+=("$entry"); else whole+=("$entry"); fi
  done
  _describe regionlab whole -- unfinished -S '' && result=0

  compset -P '--[a-z-]##='
  case $lines[1] in
    files) _files && result=0 ;;
    folders) _files -/ && result=0 ;;
  esac
  return result
}

# Found on $fpath, this file is the function's body. Sourced, it has to register the function.
if [[ $funcstack[1] == _regionlab ]]; then
  _regionlab "$@"
else
  compdef _regionlab regionlab regionlab-gui
fi
