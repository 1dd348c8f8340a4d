// The job's ranks.
import { data } from "../html/drawing.js";

const ranks = new Map(data.ranks.map((rank) => [rank.id, rank]));
export const culprits = new Set(data.verdict.slow_ranks.map((each) => each.rank));

export function rankName(id) {
  const rank = ranks.get(id);
  return `rank ${id}${rank?.host ? ` on ${rank.host}` : ""}`;
}
