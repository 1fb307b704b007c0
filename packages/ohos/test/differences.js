// The rules in which ArkUI differs from the web, as far as the recorded cases show them. A case that
// fails must lean on one. Where a rule has `inArkUi`, the case must pass once it is put that way.

const TRANSFORMS = ["translate", "scale", "rotate", "transform", "setTransform"];
const DRAWINGS = ["fill", "stroke", "fillRect", "strokeRect", "drawImage"];
const SEGMENTS = ["moveTo", "lineTo", "rect", "roundRect", "arc", "arcTo", "ellipse", "quadraticCurveTo", "bezierCurveTo"];

/** Replaces the values that steps set. */
const respell = (change) => (steps) => steps.map((step) => (typeof step.value === "string" ? { ...step, value: change(step.value) } : step));

/** Sets the shadow before each drawing, so that it is the web's under that drawing's transform. */
function undoShadowTransform(steps) {
  const stacks = new Map();
  return steps.flatMap((step) => {
    const { on, call, set, value, args } = step;
    if (!/^(ctx|c\d+)$/.test(on)) return step;
    const stack = stacks.get(on) ?? stacks.set(on, [{ m: [1, 0, 0, 1], shadowOffsetX: 0, shadowOffsetY: 0, shadowBlur: 0 }]).get(on);
    const state = stack.at(-1);
    const [[a, b, c, d], [cos, sin]] = [call === "setTransform" ? [1, 0, 0, 1] : state.m, [Math.cos(args?.[0]), Math.sin(args?.[0])]];
    const first = { scale: [args?.[0], 0, 0, args?.[1]], rotate: [cos, sin, -sin, cos], transform: args, setTransform: args }[call];
    if (first) state.m = [a * first[0] + c * first[1], b * first[0] + d * first[1], a * first[2] + c * first[3], b * first[2] + d * first[3]];
    if (call === "save") stack.push({ ...state });
    if (call === "restore" && stack.length > 1) stack.pop();
    if (set in state) state[set] = value;
    if (!DRAWINGS.includes(call)) return step;
    const [size, x, y] = [a * d - b * c, state.shadowOffsetX, state.shadowOffsetY];
    const blur = (state.shadowBlur / 2 / Math.sqrt(Math.abs(size)) - 0.5) / 0.57735;
    const values = { shadowOffsetX: (d * x - c * y) / size, shadowOffsetY: (a * y - b * x) / size, shadowBlur: blur };
    return [...Object.entries(values).map(([set, value]) => ({ on, set, value })), step];
  });
}

function transformsAnOpenPath(steps) {
  let isOpen = false;
  return steps.some(({ on, call }) => {
    isOpen = call !== "beginPath" && (isOpen || (on === "ctx" && SEGMENTS.includes(call)));
    return isOpen && [...TRANSFORMS, "restore"].includes(call);
  });
}

const has = (isIt) => (steps) => steps.some(isIt);

export const DIFFERENCES = [
  { rule: "there are no hit tests", applies: has(({ call }) => call?.startsWith("isPointIn")) },
  { rule: "a path is transformed when it is drawn", applies: transformsAnOpenPath },
  { rule: "a round corner has one radius", applies: has(({ call, args }) => call === "roundRect" && args[4].some(([x, y]) => JSON.stringify(x) !== JSON.stringify(y))) },
  { rule: "an image of a negative size is not drawn", applies: has(({ call, args }) => call === "drawImage" && args.length > 3 && Math.min(...args.slice(-2)) < 0) },
  { rule: "putImageData is transformed and clipped", applies: (steps) => has(({ call }) => call === "putImageData")(steps) && has(({ call }) => ["clip", ...TRANSFORMS].includes(call))(steps) },
  { rule: "a shadow goes through the transform, with Skia's blur", applies: has(({ set }) => /^shadow[BO]/.test(set)), inArkUi: undoShadowTransform },
  { rule: "lighter does not add", applies: has(({ value }) => value === "lighter"), inArkUi: respell((it) => (it === "lighter" ? "plus-lighter" : it)) },
  {
    rule: "alpha comes first in hex, and green and gray are lighter",
    applies: has(({ value }) => /^(#\w{4}|#\w{8}|green|gray)$/.test(value)),
    inArkUi: respell((it) => ({ green: "#008000", gray: "#808080" })[it] ?? it.replace(/^#(\w{3})(\w)$|^#(\w{6})(\w\w)$/, "#$2$1$4$3")),
  },
];

/** Steps that draw in ArkUI what these draw on the web, as far as the rules above can be undone. */
export const inArkUi = (steps) => DIFFERENCES.reduce((steps, rule) => (rule.inArkUi && rule.applies(steps) ? rule.inArkUi(steps) : steps), steps);
