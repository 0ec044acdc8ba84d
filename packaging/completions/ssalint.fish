# Fish completion for ssalint. Options, commands and checks come from the program itself.

function __ssalint_commands
    ssalint --help | string replace --regex --filter '^  ssalint ([a-z]+)  +(.*)' '$1'\t'$2'
end

function __ssalint_options
    set --local command (commandline --tokenize --cut-at-cursor)[2]
    contains -- "$command" (__ssalint_commands | cut -f 1); or set command
    ssalint $command --help | string replace --regex --filter '^  (?:-., )?(--[a-z-]+)\S* +(.*)' '$1'\t'$2'
end

function __ssalint_checks
    ssalint --list-checks | cut -d ' ' -f 1
end

complete -c ssalint -n __fish_is_first_arg -a '(__ssalint_commands)'
complete -c ssalint -n 'string match -q -- "-*" (commandline --current-token)' -a '(__ssalint_options)'
complete -c ssalint -n '__fish_seen_subcommand_from explain' -f -a '(__ssalint_checks)'
complete -c ssalint -l format -x -a 'text sarif github gitlab html'
complete -c ssalint -l fail-on -x -a 'note warning error off'
complete -c ssalint -l checks -x -a '(__fish_complete_list , __ssalint_checks)'
