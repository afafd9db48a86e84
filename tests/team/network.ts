import { execFileSync, spawnSync } from "node:child_process";

/** `outside` stands for GitHub and the model's provider. It has no route to the private network. */
export const ADDRESS = { box: "10.0.0.1", laptop: "10.0.0.2", outside: "192.0.2.1" };

const HOSTS = ["box", "laptop", "outside"];
const ip = (line) => execFileSync("ip", line.split(" "));

export function canMakeNamespaces() {
  const name = `farhand-${process.pid}-probe`;
  if (spawnSync("ip", ["netns", "add", name]).status !== 0) return false;
  const { status } = spawnSync("ip", `-n ${name} link add left type veth peer name right`.split(" "));
  ip(`netns delete ${name}`);
  return status === 0;
}

/** Three hosts, wired to each other and to nothing else. Their names are `PREFIX-box` and so on. */
export function createNetwork(prefix) {
  const on = (host, line) => ip(`-n ${prefix}-${host} ${line}`);
  for (const host of HOSTS) {
    ip(`netns add ${prefix}-${host}`);
    on(host, "link set lo up");
  }
  for (const [a, addressOfA, b, addressOfB] of [
    ["box", ADDRESS.box, "laptop", ADDRESS.laptop],
    ["box", "192.0.2.2", "outside", ADDRESS.outside],
    ["laptop", "192.0.2.3", "outside", ADDRESS.outside],
  ]) {
    on(a, `link add to-${b} type veth peer name to-${a} netns ${prefix}-${b}`);
    on(a, `address add ${addressOfA} peer ${addressOfB} dev to-${b}`);
    on(b, `address add ${addressOfB} peer ${addressOfA} dev to-${a}`);
    on(a, `link set to-${b} up`);
    on(b, `link set to-${a} up`);
  }
}

export function removeNetwork(prefix) {
  for (const host of HOSTS) spawnSync("ip", ["netns", "delete", `${prefix}-${host}`]);
}
