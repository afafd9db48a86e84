import { marksIn } from "./agent.ts";
import { isAnswered } from "./load.ts";

const repeated = (items) => {
  const seen = new Set();
  return [...new Set(items.filter((item) => seen.has(item) || !seen.add(item)))];
};

/**
 * Judges a run from outside: lines that commands wrote, comments and pull requests on GitHub, what the model
 * was told, and the API's list of Tickets. It reads no table. Returns what was broken.
 */
export function check({ asks, deleted, freezes, lines, told, pulls, tickets }) {
  const broken = repeated(lines).map((step) => `run twice: the command ${step}`);
  const ran = new Set(lines);
  for (const [step, outcome] of told) {
    if (outcome === "ran" && !ran.has(step)) broken.push(`false result: ${step} left no trace`);
    if (outcome === "not run" && ran.has(step)) broken.push(`false result: ${step} ran, and was reported as not run`);
  }
  for (const ask of asks) {
    const { number, stops, replies, bodies } = ask;
    if (!isAnswered(ask)) broken.push(`lost: #${number} asked ${ask.marks} and has only ${JSON.stringify(replies)}`);
    // A body holds its reply's id, so two equal ones are one reply that was sent twice.
    const doubled = repeated([...bodies, ...replies.flatMap(marksIn)]);
    if (doubled.length > 0 || replies.filter((text) => text.startsWith("Stopped ")).length > stops)
      broken.push(`doubled reply: #${number} has ${JSON.stringify(replies)}`);
  }
  // Deleting a copy mends what a frozen sender did. It must not hide copies of any other cause.
  if (deleted > freezes) broken.push(`doubled reply: ${deleted} copies were deleted, after only ${freezes} freezes`);
  for (const title of repeated(pulls)) broken.push(`doubled pull request: ${title}`);
  for (const { id, stage, reportText } of tickets.filter((ticket) => !isAtRest(ticket)))
    broken.push(`stuck: ${id} is ${stage}. ${reportText ?? ""}`);
  return broken;
}

export const isAtRest = ({ stage }) => stage === "ended" || stage === "awaiting_review";
