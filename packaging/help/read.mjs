// Reads the program's --help into data. Help of an unknown shape is an error, never a gap.
import { execFileSync } from 'node:child_process';

const OPTION = /^ {2}--(\S+)(?: (\S+))?\n {6}(.+)$/gm;
const COMMAND_HELP = new RegExp(
  String.raw`^Usage: flagrun \S+ \[OPTIONS\] ?(?<operands>.*)\n\n(?<summary>[^]*?)\n\n` +
    String.raw`(?:Options.*\n(?<options>(?: {2}--.+\n {6}.+\n)+)\n)?Examples:\n(?<examples>[^]+)$`,
);

function readCommand(name, help) {
  const parts = COMMAND_HELP.exec(help)?.groups;
  if (!parts || /^Options/m.test(parts.summary))
    throw new Error(`cannot read the help of flagrun ${name}:\n${help}`);

  const { operands, summary, examples } = parts;
  const options = [...(parts.options ?? '').matchAll(OPTION)].map(([, name, value, help]) => ({
    name,
    value, // a placeholder, or undefined for a switch
    choices: value?.includes('|') ? value.split('|') : undefined,
    help,
  }));
  const verbs = operands.split(' | ').flatMap((form) => /^[a-z]+/.exec(form) ?? []);
  return { name, operands, verbs, summary, options, examples: examples.trimEnd() };
}

/** Gives {version, about, commands: [{name, operands, verbs, summary, options, examples}]}. */
export function readHelp(program) {
  const output = (...args) => execFileSync(program, args, { encoding: 'utf8' });
  const [, about, list] = output('--help').split('\n\n');
  const names = [...list.matchAll(/^ {2}(\S+)/gm)].map(([, name]) => name);
  return {
    version: output('--version').split(' ')[1],
    about,
    commands: names.map((name) => readCommand(name, output(name, '--help'))),
  };
}
