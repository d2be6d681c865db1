// The help as a manual page.

const roff = (text) =>
  text
    .replaceAll('\\', '\\e')
    .replaceAll('-', '\\-')
    .replaceAll("'", '\\(aq')
    .replace(/`([^`]*)`/g, '\\fB$1\\fR')
    .replace(/^\./gm, '\\&.');

const optionEntry = ({ name, value, help }) => `.TP
\\fB${roff(`--${name}`)}\\fR${value ? ` \\fI${roff(value)}\\fR` : ''}
${roff(help)}
`;

const commandSection = ({ name, operands, summary, options, examples }) => `\
.SS ${roff(`flagrun ${name} [OPTIONS] ${operands}`.trim())}
${roff(summary)}
${options.map(optionEntry).join('')}.PP
Examples:
.PP
.EX
${roff(examples)}
.EE
`;

export function man({ version, about, commands }) {
  const seconds = process.env.SOURCE_DATE_EPOCH;
  const date = new Date(seconds ? 1000 * seconds : Date.now()).toISOString().slice(0, 10);
  return `.nr HY 0
.TH FLAGRUN 1 ${date} "flagrun ${version}"
.nh
.ad l
.SH NAME
flagrun \\- capture-the-flag match service
.SH SYNOPSIS
.B flagrun
.IR COMMAND " [" OPTIONS ]
.br
.BR flagrun " " \\-\\-help " | " \\-\\-version
.SH DESCRIPTION
${roff(about)}
.SH COMMANDS
${commands.map(commandSection).join('')}.SH ENVIRONMENT
Each option is also a variable: \\fB\\-\\-http\\-port\\fR is \\fBFLAGRUN_HTTP_PORT\\fR.
The option wins, and an empty variable counts as unset.
.SH EXIT STATUS
0 for success, 1 for a failure, and 2 for a mistake on the command line.
.SH FILES
.TP
.I /etc/default/flagrun
The variables of the systemd service.
.TP
.I /var/lib/flagrun
The data folder of the service, and of root.
.TP
.I ~/.local/state/flagrun
The data folder of any other user.
.SH SEE ALSO
The manual, in
.IR /usr/share/doc/flagrun/docs .
`;
}
