# shellcheck shell=bash
# Completion for retrodec. Commands, options and formats are read from the program itself.

# Takes the arguments of compgen.
_retrodec_offer() {
    mapfile -t COMPREPLY < <(compgen "$@")
}

_retrodec_commands() {
    "$1" --help | sed -n '/^Examples:/q; s/^  \([a-z][a-z-]*\).*/\1/p'
}

# Prints each option of a command, and the name of its value if it has one.
_retrodec_options() {
    "$1" "$2" --help 2>/dev/null |
        sed -n 's/^  \(-.,\|   \) \(--[a-z-]*\)\( [A-Z][^ ]*\| file\b\)\?.*/\2\3/p'
}

_retrodec_formats() {
    "$1" formats | sed -n 's/^\([a-z0-9-][a-z0-9-]*\) .*/\1/p'
}

# Completes the value of an option, by the name that the help gives it.
_retrodec_value() {
    local program=$1 word=$2 value=$3
    case $value in
    ID) _retrodec_offer -W "$(_retrodec_formats "$program")" -- "$word" ;;
    ID,...)
        _retrodec_offer -W "$(_retrodec_formats "$program")" \
            -P "${word%"${word##*,}"}" -- "${word##*,}"
        ;;
    KIND,...)
        _retrodec_offer -W 'picture sound music map text facts data' \
            -P "${word%"${word##*,}"}" -- "${word##*,}"
        ;;
    NAME=VALUE)
        compopt -o nospace 2>/dev/null
        _retrodec_offer -W 'time memory read pixels output artifacts hash' -S = -- "$word"
        ;;
    file) _retrodec_offer -W 'file batch' -- "$word" ;;
    OUT | DIR) compopt -o dirnames 2>/dev/null ;;
    FILE | PATH) compopt -o default 2>/dev/null ;;
    esac
}

_retrodec() {
    local program=${1/#\~/$HOME} word=$2 previous=$3 command=${COMP_WORDS[1]} options value
    COMPREPLY=()
    if ((COMP_CWORD == 1)); then
        _retrodec_offer -W "$(_retrodec_commands "$program") --help --version" -- "$word"
        return
    fi
    case $previous in
    -o) previous=--output ;;
    -j) previous=--jobs ;;
    esac
    options=$(_retrodec_options "$program" "$command")
    value=$(previous=$previous awk '$1 == ENVIRON["previous"] { print $2 }' <<<"$options")
    if [[ $value ]]; then
        _retrodec_value "$program" "$word" "$value"
    elif [[ $word == -* ]]; then
        _retrodec_offer -W "$(cut -d' ' -f1 <<<"$options")" -- "$word"
    elif [[ $command == formats ]]; then
        _retrodec_value "$program" "$word" ID
    elif [[ $command == gallery ]]; then
        _retrodec_value "$program" "$word" OUT
    elif [[ $command == cache ]]; then
        _retrodec_offer -W 'stats prune verify clear' -- "$word"
    else
        _retrodec_value "$program" "$word" PATH
    fi
}

complete -F _retrodec retrodec
