// The window, and ArkUI's enums.
import { createRequire } from "node:module";
import { inApp } from "./places.js";

/** The size is in vp. `page` and each of `overlays` is the root of a tree. */
export const screen = { density: 3, width: 360, height: 780, isHidden: false, page: undefined, overlays: [] };

/** From the bottom up. */
export const roots = () => [screen.page ?? [], screen.overlays].flat();

export const enums = {
  ...createRequire(import.meta.url)(inApp("enums.cjs")),
  // arkui_ace_engine: frameworks/bridge/declarative_frontend/engine/jsEnumStyle.js. They are declared as numbers.
  Color: {
    White: "#ffffffff",
    Black: "#ff000000",
    Blue: "#ff0000ff",
    Brown: "#ffa52a2a",
    Gray: "#ff808080",
    Grey: "#ff808080",
    Green: "#ff008000",
    Orange: "#ffffa500",
    Pink: "#ffffc0cb",
    Red: "#ffff0000",
    Yellow: "#ffffff00",
    Transparent: "#00000000",
  },
};
