# Completes regionlab and regionlab-gui in fish. The programs say what fits; this only asks them.

function __regionlab_complete
    set -l words (commandline --current-process --tokenize --cut-at-cursor | string replace --regex '^~/' "$HOME/")
    set -l typed (commandline --current-token --cut-at-cursor)
    type --quiet -- $words[1]; or return
    set -l lines ($words[1] --complete $words[2..-1] "$typed" 2>/dev/null)
    string join \n -- $lines[2..-1]
    switch "$lines[1]"
        case files
            # fish completes paths for a command that it does not know.
            complete --do-complete "__regionlab_paths $typed"
        case folders
            __fish_complete_directories "$typed" ''
    end
end

for program in regionlab regionlab-gui
    complete --command $program --erase
    complete --command $program --no-files --keep-order --arguments '(__regionlab_complete)'
end
