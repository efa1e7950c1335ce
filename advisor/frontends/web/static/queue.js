// Jobs run one after another, so that someone who types ahead loses nothing.
import { byId } from "./elements.js";
import { showWaiting } from "./log.js";
import { holdPresses, releasePresses } from "./presses.js";

let work = Promise.resolve();
let jobs = 0;

export function showProblem(message) {
  byId("problem").textContent = message;
}

// Run an async job after all earlier ones, and show its error if it fails.
export function enqueue(job) {
  jobs += 1;
  showProblem("");
  showWaiting("Waiting for the advisor…");
  holdPresses();
  work = work
    .then(job)
    .catch((error) => showProblem(error.message))
    .finally(() => {
      jobs -= 1;
      if (jobs) return;
      showWaiting("");
      releasePresses();
    });
}
