// For claims.py: reads pairs of sides as JSON, and prints each answer with its CPU seconds.
import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";
import { ComputeEngine } from "@cortex-js/compute-engine";

const engine = new ComputeEngine();

function compare(left, right) {
  const [a, b] = [left, right].map((side) => engine.parse(side.replace(/\+C$/, "")));
  return a.isValid && b.isValid ? (a.evaluate().isEqual(b.evaluate()) ?? null) : null;
}

function answer(sides) {
  const start = process.cpuUsage();
  let holds = null;
  try {
    holds = runInNewContext("compare(...sides)", { compare, sides }, { timeout: 5000 });
  } catch (error) {
    if (error.code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return [null, null];
  }
  const { user, system } = process.cpuUsage(start);
  return [holds, (user + system) / 1e6];
}

answer(["\\frac{17}{19}+1", "\\frac{36}{19}"]);
console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf-8")).map(answer)));
