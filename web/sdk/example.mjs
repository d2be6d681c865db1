// Usage: node example.mjs SEAT_JSON. Runs straight at the flag, then straight home.
import { Client } from '@flagrun/sdk';
import WebSocket from 'ws';

const client = new Client(JSON.parse(process.argv[2]), { WebSocket });

client.on('state', ({ common, scene, own }) => {
  if (common.phase !== 'playing') return;
  const goal = scene.goals.find(({ team }) => team === client.me.team);
  const target = own.flags.length ? goal : scene.flags[0];
  if (target) client.move((target.x - own.motion.x) / 256, (target.y - own.motion.y) / 256);
});

client.on('scoreChanged', ({ team, score }) => console.log(`team ${team} has ${score}`));

client.on('result', ({ outcome, winner }) => {
  console.log(`${outcome}: team ${winner}`);
  client.close();
});
