// Installs the npm packages, unless those of the lock file are there already.
import { execSync } from "node:child_process";
import { statSync } from "node:fs";

const changed = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changed("node_modules/.package-lock.json") < changed("package-lock.json")) {
  execSync("npm ci --ignore-scripts --no-audit --no-fund", { stdio: "inherit" });
}
