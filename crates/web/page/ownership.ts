// One tab at a time owns a console's saves. The browser frees a lock when its tab ends in any way.

/** A page that is served over plain HTTP has none. `Saves` then notices another tab's writes by itself. */
const locks = navigator.locks as LockManager | undefined;
const lockName = (console: string) => `gridcade.${console}`;

/** Settles when this tab's latest lock has been given back. */
let released: Promise<unknown> = Promise.resolve();

/** Gives whether this tab now owns the console. It does so `until` aborted, or until it is told `onLost`. */
export async function claim(console: string, steal: boolean, until: AbortSignal, onLost: () => void): Promise<boolean> {
  await released;
  until.throwIfAborted();
  if (!locks) return true;
  const aborted = new Promise((resolve) => until.addEventListener("abort", resolve));
  return new Promise((resolve) => {
    let isHeld = false;
    const hold = (lock: Lock | null) => {
      resolve((isHeld = lock !== null));
      return lock && aborted;
    };
    // Where storage is blocked locks are too, and there is nothing to share.
    released = locks
      .request(lockName(console), steal ? { steal } : { ifAvailable: true }, hold)
      .catch(() => (isHeld ? until.aborted || onLost() : resolve(true)));
  });
}

export async function isUnclaimed(console: string): Promise<boolean> {
  const state = await locks?.query();
  return state?.held?.every(({ name }) => name !== lockName(console)) ?? false;
}
