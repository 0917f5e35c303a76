// The browser's storage, which may be blocked or full.

class Store {
  /** What could not be written. It stands in for what is stored until the page is closed. */
  private readonly unkept = new Map<string, string | null>();

  constructor(private readonly area: () => Storage) {}

  read(key: string): string | null {
    try {
      return this.unkept.has(key) ? (this.unkept.get(key) ?? null) : this.area().getItem(key);
    } catch {
      return null;
    }
  }

  /** Null removes it. Gives whether it was kept. */
  write(key: string, value: string | null): boolean {
    try {
      if (value === null) this.area().removeItem(key);
      else this.area().setItem(key, value);
      this.unkept.delete(key);
      return true;
    } catch {
      this.unkept.set(key, value);
      return false;
    }
  }
}

export const forBrowser = new Store(() => localStorage);
export const forTab = new Store(() => sessionStorage);
