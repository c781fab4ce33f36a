// Tit for tat in JavaScript, for games of two.
// As a child process, hedgerow starts it. To join `hedgerow serve`: node tit_for_tat.js HOST PORT TOKEN

const net = require("node:net");
const readline = require("node:readline");

const [host, port, token] = process.argv.slice(2);
const server = token && net.connect(Number(port), host);
const send = (answer) => (server || process.stdout).write(JSON.stringify(answer) + "\n");

readline.createInterface({ input: server || process.stdin }).on("line", (line) => {
  const message = JSON.parse(line);
  if (message.type === "hello") send({ protocol: 1, token });
  if (message.type === "move") send({ round: message.round, moves: message.turns.map((turn) => turn.others?.[0] ?? 0) });
  if (message.type === "bye" && server) console.error(message.reason);
});
