// What stands beside the text.
import type { Subject } from "../engine/version.js";

export interface Pane {
  /** Called while it is shown, whenever the level under the cursor may have changed. */
  show(level: Subject | undefined): void;
  /** Another puzzle is opened. */
  clear(): void;
}
