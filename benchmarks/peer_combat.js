// Four fighters against six orcs in npm's dnd-combat-simulator. Usage: node peer_combat.js PACKAGE FIGHTS own|random
const dnd = require(process.argv[2]);
const fights = Number(process.argv[3]);

// Ascending AC 14 and 12 are AC 5 and 7; no attack bonus is THAC0 19.
const combat = new dnd.Combat();
const everybody = [];
for (const [name, count, ac, damage] of [["party", 4, 14, 8], ["orcs", 6, 12, 6]]) {
  const party = new dnd.Party();
  if (process.argv[4] === "random") party.selectTarget = (foes) => foes[Math.floor(Math.random() * foes.length)];
  for (let n = 0; n < count; n++) {
    const combatant = new dnd.Combatant(name, 1, ac, 0, 0, damage, 1, 0);
    party.addMember(combatant);
    everybody.push(combatant);
  }
  combat.addParty(party, name);
}

function run(count) {
  let wins = 0;
  for (let n = 0; n < count; n++) {
    for (const combatant of everybody) combatant.max_hp = 1 + Math.floor(Math.random() * 8);
    combat.reset();
    wins += combat.runFight()[0].party_id === "party";
  }
  return wins / count;
}

run(fights / 2); // lets the JIT compiler settle
const before = process.cpuUsage();
const wins = run(fights);
const used = process.cpuUsage(before);
console.log(JSON.stringify({ rate: fights / ((used.user + used.system) / 1e6), wins }));
