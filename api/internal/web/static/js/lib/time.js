/** The longest gap between two taps that are meant as one, in milliseconds. */
export const doubleTap = 500;

/**
 * Waits a little longer after each failure, or until the network or the page comes back.
 * @param {number} failures
 * @returns {Promise<void>}
 */
export function backOff(failures) {
  return new Promise((resolve) => {
    const waiting = new AbortController();
    const timer = setTimeout(wake, Math.min(200 * 2 ** failures, 4000) * (0.75 + Math.random() / 2));
    addEventListener('online', wake, { signal: waiting.signal });
    document.addEventListener('visibilitychange', wake, { signal: waiting.signal });
    function wake() {
      clearTimeout(timer);
      waiting.abort();
      resolve();
    }
  });
}

/**
 * Returns a function that starts the task. Calls made while it runs become one more run, afterwards.
 * @param {() => Promise<void>} task
 * @returns {() => Promise<void>}
 */
export function oneAtATime(task) {
  /** @type {Promise<void> | null} */
  let running = null;
  let again = false;
  async function run() {
    try {
      while (again) {
        again = false;
        await task();
      }
    } finally {
      running = null;
    }
  }
  return () => {
    again = true;
    return (running ??= run());
  };
}

/**
 * Like oneAtATime, but a task that was slow rests before it runs again, so that it does not hog the server during play.
 * @param {() => Promise<void>} task
 */
export function atLeisure(task) {
  let rested = 0;
  return oneAtATime(async () => {
    await pause(rested - performance.now());
    const began = performance.now();
    await task();
    rested = performance.now() + Math.min(3 * (performance.now() - began), 30_000);
  });
}

export async function inSight() {
  while (document.hidden) await new Promise((resolve) => document.addEventListener('visibilitychange', resolve, { once: true }));
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
