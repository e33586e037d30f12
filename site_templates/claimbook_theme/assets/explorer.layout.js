// Where the explorer's boxes and arrows go. Dagre chooses the rows and their order; its own
// spacing is several screens wide, so the rows are then drawn together.
import { graphlib, layout } from "./vendor/dagre.js";

export const WIDTH = 156;
const GAP = 12;
const LANE_GAP = 6;
const SWEEPS = 12;
const NARROWEST = 5 * (WIDTH + GAP);

/** For each arrow, its stops: the premise's box, a lane in each row between, the user's box. */
function order(boxes, arrows) {
  const graph = new graphlib.Graph().setGraph({});
  const keys = new Map([...boxes.keys()].map((node, index) => [node, `n${index}`]));
  const edges = arrows.map(({ premise, user }) => {
    for (const node of [premise, user]) graph.setNode(keys.get(node), { width: 1, height: 1 });
    const edge = {};
    graph.setEdge(keys.get(premise), keys.get(user), edge);
    return edge;
  });
  if (arrows.length) layout(graph);
  return arrows.map(({ premise, user }, index) => {
    const [first, last] = [premise, user].map((node) => {
      const { x, y } = graph.node(keys.get(node));
      return Object.assign(boxes.get(node), { x, level: y });
    });
    // Every second bend lies in a row; the others lie between rows.
    const bends = edges[index].points.slice(1, -1).filter((_, place) => place % 2);
    return [first, ...bends.map(({ x, y }) => ({ x, level: y, width: 0, height: 0, links: [] })), last];
  });
}

/** Gives each stop of a row its place when the row is packed tight, and returns the row's width. */
function pack(row) {
  let edge = 0;
  row.forEach((stop, index) => {
    if (index) edge += stop.width || row[index - 1].width ? GAP : LANE_GAP;
    stop.packed = edge + stop.width / 2;
    edge += stop.width;
  });
  return edge;
}

const between = ({ links }) => links.reduce((sum, { x }) => sum + x, 0) / links.length;

/** A lane lines up with the one above it, or long arrows would go down like stairs. */
const straight = (stop) => (stop.width || stop.links[0].width ? between(stop) : stop.links[0].x);

/** Each stop as near to its wish as the order and the slack allow. */
function settle(row, slack, wish) {
  const pools = [];
  for (const stop of row) {
    const pool = { total: wish(stop) - stop.packed, stops: [stop] };
    const shift = ({ total, stops }) => total / stops.length;
    while (pools.length && shift(pools.at(-1)) > shift(pool)) {
      const { total, stops } = pools.pop();
      pool.total += total;
      pool.stops.push(...stops);
    }
    pools.push(pool);
  }
  for (const { total, stops } of pools) {
    const shift = Math.max(0, Math.min(slack, total / stops.length));
    for (const stop of stops) stop.x = stop.packed + shift;
  }
}

function drawTogether(rows) {
  const widths = rows.map(pack);
  const room = Math.max(NARROWEST, ...widths);
  rows.forEach((row, i) => row.forEach((stop) => (stop.x = stop.packed + (room - widths[i]) / 2)));
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    rows.forEach((row, i) => settle(row, room - widths[i], sweep < SWEEPS / 2 ? between : straight));
  }
}

/** Rows move apart where arrows run far sideways. Returns the foot of the last. */
function stack(rows) {
  let bottom = 0;
  for (const row of rows) {
    const runs = row.flatMap((stop) =>
      stop.links.filter(({ level }) => level < stop.level).map(({ x }) => Math.abs(x - stop.x)),
    );
    const top = runs.length ? bottom + 22 + Math.min(Math.max(...runs) / 16, 44) : bottom;
    bottom = top + Math.max(...row.map(({ height }) => height));
    for (const stop of row) Object.assign(stop, { top, bottom });
  }
  return bottom;
}

/** The line and the head of an arrow. One that closes a loop runs upwards, off the centre. */
function trace(stops) {
  const down = stops[0].level < stops[1].level;
  const [enter, leave, way] = down ? ["top", "bottom", 1] : ["bottom", "top", -1];
  const at = (stop) => stop.x + (!down && stop.width ? 12 : 0);
  let line = `M${at(stops[0])} ${stops[0][leave]}`;
  stops.slice(1).forEach((stop, index) => {
    const [from, to] = [stops[index][leave], stop[enter] - (stop.width ? 6 * way : 0)];
    const third = (to - from) / 3;
    line += `C${at(stops[index])} ${to - third} ${at(stop)} ${from + third} ${at(stop)} ${to}`;
    if (!stop.width) line += `V${stop[leave]}`;
  });
  return { line, head: `M${at(stops.at(-1))} ${stops.at(-1)[enter]}l-4 ${-7 * way}h8z` };
}

/** `boxes` gives each node its `x` (the centre), `top` and `bottom`. */
export function arrange(nodes, arrows, heights) {
  const boxes = new Map(nodes.map((node, i) => [node, { width: WIDTH, height: heights[i], links: [] }]));
  const routes = order(boxes, arrows);
  for (const stops of routes) {
    stops.slice(1).forEach((stop, index) => {
      stop.links.push(stops[index]);
      stops[index].links.push(stop);
    });
  }
  const stops = [...new Set(routes.flat())].sort((a, b) => a.level - b.level || a.x - b.x);
  const rows = [...Map.groupBy(stops, ({ level }) => level).values()];
  drawTogether(rows);
  const left = stops.reduce((least, { x, width }) => Math.min(least, x - width / 2), Infinity);
  for (const stop of stops) stop.x -= left;

  // Boxes with no arrow would make one endless row, so they go in a grid below the rest.
  const lone = [...boxes.values()].filter(({ links }) => !links.length);
  const columns = Math.max(4, Math.ceil(Math.sqrt(lone.length / 2)));
  let height = stack(rows);
  for (let start = 0; start < lone.length; start += columns) {
    const row = lone.slice(start, start + columns);
    const top = height && height + (start ? GAP : 2 * GAP);
    height = top + Math.max(...row.map((box) => box.height));
    row.forEach((box, i) => Object.assign(box, { x: i * (WIDTH + GAP) + WIDTH / 2, top, bottom: height }));
  }
  const width = [...stops, ...lone].reduce((most, stop) => Math.max(most, stop.x + stop.width / 2), 1);
  return { boxes, paths: routes.map(trace), size: { width, height: height || 1 } };
}
