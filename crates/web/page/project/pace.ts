// Keeps a worker's board in step with the page's clock, with one request under way at a time.

/** A board that cannot keep up runs slow, and does not owe more than this. */
const MOST_OWED_MS = 100;
/** However slow the circuit, a press or a restart should not wait much longer than this for its turn. */
const LONGEST_TURN_MS = 200;

export class Pace {
  /** The share of real time that has been kept up lately. */
  speed = 1;
  private owed = 0;
  /** The most virtual time in one request. */
  private slice = 1;
  private isBusy = false;
  private offered = 0;
  private done = 0;

  /** Real time has passed. `run` is given what is owed, unless it is still at work. */
  async pass(ms: number, run: (ms: number) => Promise<void>): Promise<void> {
    this.owed = Math.min(this.owed + ms, MOST_OWED_MS);
    this.offered += ms;
    if (this.isBusy || this.owed === 0) return;
    const [turn, start] = [Math.min(this.owed, this.slice), performance.now()];
    [this.isBusy, this.owed] = [true, this.owed - turn];
    await run(turn);
    this.slice = Math.ceil(Math.min(MOST_OWED_MS, 4 * this.slice, (turn * LONGEST_TURN_MS) / (performance.now() - start + 1)));
    [this.isBusy, this.done] = [false, this.done + turn];
    if (this.offered >= 2000) [this.speed, this.offered, this.done] = [this.done / this.offered, 0, 0];
  }
}
