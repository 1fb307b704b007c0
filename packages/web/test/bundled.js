// The page that Vite and webpack are given. It turns green if all went well.

import { createContext, init, loadEffect } from "emberloop";

await init();
const context = createContext(document.body.appendChild(document.createElement("canvas")));
const fire = (await loadEffect("fire")).play({ x: 150, y: 120 });
fire.update(0.2);
fire.draw(context);
context.fillStyle = context.renderer === "cpu" && fire.count > 0 ? "#0f0" : "#f00";
context.fillRect(0, 0, 20, 20);
