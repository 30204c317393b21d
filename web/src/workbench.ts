// Joins the open puzzle, its text and the panes beside it.
import { Editor } from "./editor/editor.js";
import { Engine } from "./engine/engine.js";
import type { Runtime } from "./engine/runtime.js";
import { wireGallery } from "./gallery/dialog.js";
import { Adopter } from "./keep/adopting.js";
import { Desk } from "./keep/desk.js";
import { showName, wireMenus } from "./keep/menus.js";
import { Opener } from "./keep/opening.js";
import { placeIn, rememberPlace } from "./keep/place.js";
import { PuzzleList } from "./keep/puzzles.js";
import { openServedFile } from "./keep/served.js";
import { Sharer } from "./keep/sharing.js";
import { Users } from "./keep/users.js";
import { Whereabouts } from "./keep/whereabouts.js";
import { part } from "./page/dom.js";
import { complain } from "./page/notice.js";
import { Tabs } from "./page/tabs.js";
import { ImprovePane } from "./panes/improve/pane.js";
import { DrawPane } from "./panes/draw/pane.js";
import { LevelBar } from "./panes/levels/bar.js";
import { LevelsPane } from "./panes/levels/pane.js";
import type { Pane } from "./panes/pane.js";
import { PlayPane } from "./panes/play.js";
import { SolvePane } from "./panes/solve/pane.js";
import { SpriteDialog } from "./panes/sprite/dialog.js";

/** Control and S saves the puzzle, and not the page. */
function watchSaveKey(sharer: Sharer): void {
  addEventListener("keydown", (event) => {
    const isCommand = event.ctrlKey || event.metaKey;
    if (!isCommand || event.key !== "s") return;
    event.preventDefault();
    // A name that is still being typed counts.
    part("#name").blur();
    sharer.saveText();
  });
}

/** Goes back to where the user was before a reload, and remembers that for the next. */
function keepPlace(desk: Desk, editor: Editor, tabs: Tabs): void {
  const puzzle = (): string => desk.kept?.id ?? location.hash;
  const place = placeIn(puzzle());
  if (place) {
    editor.reveal({ from: place.cursor, to: place.cursor });
    tabs.choose(place.pane);
  }
  rememberPlace(() => ({
    puzzle: puzzle(),
    cursor: editor.view.state.selection.main.head,
    pane: tabs.chosen,
  }));
}

export async function startWorkbench(runtime: Runtime): Promise<void> {
  const examples = await new Engine(runtime).run("examples");
  const desk = new Desk(runtime, examples);
  const editor = new Editor(runtime, desk);
  const levels = new LevelsPane(runtime, desk, editor);
  const draw = new DrawPane(runtime, desk, editor);
  const sprites = new SpriteDialog(runtime, desk, editor);
  const panes: Record<string, Pane> = {
    play: new PlayPane(runtime, editor),
    levels,
    draw,
    solve: new SolvePane(runtime, editor),
    improve: new ImprovePane(runtime, desk, editor),
  };
  const showLevel = (): void => {
    // The tab of the text has no pane.
    if (editor.version) panes[tabs.chosen]?.show(editor.level);
  };
  const tabs = new Tabs(showLevel);
  const bar = new LevelBar(editor);
  const users = new Users(runtime, examples);
  const adopter = new Adopter(desk, users);
  const puzzles = new PuzzleList(desk, users);
  const sharer = new Sharer(runtime, desk, editor);
  const whereabouts = new Whereabouts(desk, adopter);
  const showWhereabouts = (): void => {
    const used = editor.version?.outline.used ?? {};
    whereabouts.show(Object.keys(used));
  };

  draw.onSprite = (thing) => sprites.open(thing);
  levels.onDraw = () => tabs.choose("draw");
  part("#add-level-at-hand").onclick = () => levels.changes.add().then(levels.onDraw, complain);
  editor.onVisit = () => tabs.choose("write");
  editor.onUpdate = () => {
    const title = editor.version?.outline.title || desk.project.name;
    document.title = `${title} · maze playground`;
    bar.show();
    showWhereabouts();
    showLevel();
  };
  desk.onOpen = ({ text }) => {
    for (const pane of Object.values(panes)) pane.clear();
    editor.load(text);
  };
  desk.onFollow = (text) => editor.follow(text);
  desk.onFiles = () => editor.recheck();
  desk.onUpdate = () => {
    showName(desk);
    showWhereabouts();
    puzzles.refresh();
    sharer.refresh();
  };

  wireGallery(runtime, examples);
  wireMenus(desk, users, adopter, () => editor.visit({ from: 0, to: 0 }));
  new Opener(runtime, desk, editor, adopter).listen();
  watchSaveKey(sharer);

  await desk.followAddress();
  await openServedFile(desk, adopter).catch(complain);
  keepPlace(desk, editor, tabs);
  // The buttons are disabled until there is a puzzle for them to work on.
  for (const button of document.querySelectorAll<HTMLButtonElement>("#top button")) {
    button.disabled = false;
  }
}
