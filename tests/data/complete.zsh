# Prints what zsh offers after $LINE, with the completion functions of the folder $1. Completion
# runs only in the line editor, so this types into a second shell on a pseudo-terminal.
zmodload zsh/zpty
export FOLDER=$1 TERM=dumb
zpty shell zsh -f -i
zpty -w shell 'fpath=($FOLDER $fpath); autoload compinit; compinit -u -D; COLUMNS=200'
zpty -w shell 'LISTMAX=9999; quit() { exit }; zle -N quit; bindkey "^X" quit "^I" list-choices'
zpty -w -n shell "$LINE"$'\t\C-x'
zpty -r shell
exit 0
