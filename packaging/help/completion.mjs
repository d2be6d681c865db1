// The help as completion scripts.

const takesFolder = (placeholder) => /\bDIR\b/.test(placeholder);

function bashCommand({ name, operands, verbs, options }) {
  const valueCase = ({ name, value, choices }) => {
    const offer = choices ? `words='${choices.join(' ')}'` : takesFolder(value) ? 'folders=1' : '';
    return `        --${name}) ${offer} ;;\n`;
  };
  const flags = [...options.map((option) => `--${option.name}`), '--help'];
  const valued = options.filter((option) => option.value);
  return `    ${name})
        case $previous in
${valued.map(valueCase).join('')}\
        *) _flagrun_word '${flags.join(' ')}' '${verbs.join(' ')}' '${takesFolder(operands) ? 1 : ''}' ;;
        esac
        ;;
`;
}

export const bash = ({ commands }) => `\
# Completion of flagrun for bash, made from its --help.

# _flagrun_word FLAGS VERBS TAKES_FOLDER: chooses what to offer where no option awaits its value.
_flagrun_word() {
    if [[ $current == -* ]]; then
        words=$1
    elif [[ -n $2 && $COMP_CWORD -eq 2 ]]; then
        words=$2
    elif [[ -n $3 ]]; then
        folders=1
    else
        words=$1
    fi
}

_flagrun() {
    local current=\${COMP_WORDS[COMP_CWORD]} previous=\${COMP_WORDS[COMP_CWORD - 1]}
    local words='' folders='' command=\${COMP_WORDS[1]}
    # Bash splits --name=value into three words.
    [[ $previous == = ]] && previous=\${COMP_WORDS[COMP_CWORD - 2]}
    [[ $current == = ]] && current=''
    [[ $COMP_CWORD -eq 1 ]] && command=''

    case $command in
    '') words='${commands.map(({ name }) => name).join(' ')} --help --version' ;;
${commands.map(bashCommand).join('')}\
    esac

    if [[ -n $folders ]]; then
        compopt -o filenames 2>/dev/null
        mapfile -t COMPREPLY < <(compgen -d -- "$current")
    else
        mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
    fi
}
complete -F _flagrun flagrun
`;

const FISH_FOLDERS = "-a '(__fish_complete_directories)'";
const fishText = (text) => `'${text.split(/\.\s|\.$/)[0].replace(/['\\]/g, '\\$&')}'`;

function fishValue({ value, choices }) {
  if (choices) return `-x -a '${choices.join(' ')}' `;
  if (takesFolder(value)) return `-x ${FISH_FOLDERS} `;
  return value ? '-x ' : '';
}

function fishCommand({ name, operands, verbs, summary, options }) {
  const within = `-n '__fish_seen_subcommand_from ${name}'`;
  return [
    `-n __fish_use_subcommand -a ${name} -d ${fishText(summary)}`,
    ...verbs.map((verb) => `-n '__fish_prev_arg_in ${name}' -a ${verb}`),
    ...(takesFolder(operands) ? [`${within} ${FISH_FOLDERS}`] : []),
    ...options.map(
      (option) => `${within} -l ${option.name} ${fishValue(option)}-d ${fishText(option.help)}`,
    ),
  ];
}

export function fish({ commands }) {
  const rules = ['-f', '-l help', '-n __fish_use_subcommand -l version'];
  const lines = [...rules, ...commands.flatMap(fishCommand)];
  return `# Completion of flagrun for fish, made from its --help.
${lines.map((line) => `complete -c flagrun ${line}\n`).join('')}`;
}
