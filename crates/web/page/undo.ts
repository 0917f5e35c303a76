// The offer to take back whatever last replaced the saves. It stands until it is taken or closed.

import { button } from "./dom";
import { offer, withdraw } from "./notice";
import type { Saves } from "./saves";

export function offerUndo(saves: Saves, undo: () => void): void {
  if (saves.undoable === undefined) return withdraw("undo");
  const close = () => {
    saves.forgetUndos();
    withdraw("undo");
  };
  const more = saves.hasRedoBehind ? " After the oldest, Undo comes round to what it has replaced." : "";
  offer("undo", saves.undoable + more, button("Undo", undo), button("Close", close));
}
