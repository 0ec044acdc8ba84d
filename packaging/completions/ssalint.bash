# shellcheck shell=bash
# Bash completion for ssalint. Options, commands and checks come from the program itself.

_ssalint_choices() {
    local program=$1 option=$2 word=$3 command=${COMP_WORDS[1]}
    case $option in
    --format) compgen -W 'text sarif github gitlab html' -- "$word" ;;
    --fail-on) compgen -W 'note warning error off' -- "$word" ;;
    --diff) compgen -W "HEAD $(git for-each-ref --format='%(refname:short)' 2>/dev/null)" -- "$word" ;;
    -p | --build-folder | --cache-dir) compgen -d -- "$word" ;;
    --checks | explain)
        local last=${word##*,}
        last=${last#[+-]}
        compgen -P "${word%"$last"}" -W "$("$program" --list-checks | cut -d ' ' -f 1)" -- "$last"
        ;;
    *)
        local commands
        commands=$("$program" --help | sed -n 's/^  ssalint \([a-z][a-z]*\)  .*/\1/p')
        if [[ $word == -* ]]; then
            grep -qxF -- "$command" <<<"$commands" || command=
            compgen -W "$("$program" ${command:+"$command"} --help | sed -n 's/^  \(-., \)\?\(--[a-z-]*\).*/\2/p')" -- "$word"
        elif ((COMP_CWORD == 1)); then
            compgen -W "$commands" -- "$word"
            compgen -f -- "$word"
        fi
        ;;
    esac
}

_ssalint() {
    local option=$3 word=$2
    # Bash splits `--format=text` into three words.
    [[ $option == = ]] && option=${COMP_WORDS[COMP_CWORD - 2]}
    mapfile -t COMPREPLY < <(_ssalint_choices "$1" "$option" "$word")
}

complete -o default -o filenames -F _ssalint ssalint
