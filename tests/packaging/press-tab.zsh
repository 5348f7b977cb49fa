# press-tab.zsh SHELL LINE types the line at a real bash, zsh or fish, presses Tab and Enter, and prints the arguments
# that the command then gets, as <one><two>. The completions are those installed below $XDG_DATA_DIRS.
zmodload zsh/zpty
export TERM=xterm
case $1 in
  bash)
    zpty shell bash --norc -i
    set_up='source /usr/share/bash-completion/bash_completion'
    ;;
  zsh)
    zpty shell zsh -f -i
    set_up='fpath+=("$XDG_DATA_DIRS/zsh/site-functions"); autoload compinit; compinit -u -D'
    ;;
  fish)
    # fish would otherwise read every manual page in the background.
    mkdir -p ~/.local/share/fish/generated_completions ~/.cache/fish/generated_completions
    zpty shell fish -i
    set_up='set fish_autosuggestion_enabled 0'
    ;;
esac
zpty -w shell "$set_up; echo rea''dy"
zpty -r shell seen '*ready*'
# Ctrl-A goes back to the start of the line.
zpty -w shell "$2"$'\t\C-a'"printf '<%s>' "$'\C-e'"; echo do''ne"
zpty -r shell seen '*done*'
print -r -- ${(M)${(f)seen}:#*'<regionlab'*}
zpty -d shell
