// For claims.py: reads pairs of sides as JSON, and prints each answer with its CPU seconds.
import { readFileSync } from "node:fs";
import { ComputeEngine } from "@cortex-js/compute-engine";

const engine = new ComputeEngine();

function answer([left, right]) {
  const start = process.cpuUsage();
  let holds = null;
  try {
    const [a, b] = [left, right].map((side) => engine.parse(side.replace(/\+C$/, "")));
    if (a.isValid && b.isValid) holds = a.evaluate().isEqual(b.evaluate()) ?? null;
  } catch {
    // An error counts as no answer.
  }
  const { user, system } = process.cpuUsage(start);
  return [holds, (user + system) / 1e6];
}

answer(["\\frac{17}{19}+1", "\\frac{36}{19}"]);
console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf-8")).map(answer)));
