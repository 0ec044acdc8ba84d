#compdef ssalint
# Zsh completion for ssalint. Options, commands and checks come from the program itself.

local program=$words[1] word=$words[CURRENT] previous=$words[CURRENT-1]
local -a commands=(${(f)"$($program --help | sed -n 's/^  ssalint \([a-z][a-z]*\)  *\(.*\)/\1:\2/p')"})
local command=${${(M)commands:#${words[2]}:*}%%:*}

if [[ $word == --*=* ]]; then
    previous=${word%%=*}
    compset -P '*='
fi

case $previous in
--format) compadd text sarif github gitlab html ;;
--fail-on) compadd note warning error off ;;
-p | --build-folder | --cache-dir) _files -/ ;;
--checks | explain)
    compset -P '*,'
    compset -P '[+-]'
    compadd ${(f)"$($program --list-checks | cut -d ' ' -f 1)"}
    ;;
*)
    if [[ $PREFIX == -* ]]; then
        local -a flags=(${(f)"$($program $command --help | sed -n 's/^  \(-., \)\?\(--[a-z-]*\)[^ ]*  *\(.*\)/\2:\3/p')"})
        _describe option flags
    else
        ((CURRENT == 2)) && _describe command commands
        _files
    fi
    ;;
esac
