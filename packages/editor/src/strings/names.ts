// The Chinese for words of the format, and the names of presets.

import type { Preset } from "emberloop";

export const WORDS: Record<string, string> = {
  world: "世界", local: "局部", point: "点",
  disc: "圆点", glow: "光晕", quad: "方块", hidden: "隐藏",
  normal: "正常", additive: "相加", multiply: "正片叠底", screen: "滤色",
  none: "无", depth: "深度", oldest: "最早出生", youngest: "最晚出生", launch: "发射方向", velocity: "速度方向",
  birth: "出生", death: "消亡", collision: "碰撞",
  life: "随寿命播放一遍", pick: "随机一帧", loop: "循环", "loop-from-random": "从随机帧循环", once: "播放一次",
  width: "宽度", height: "高度", radius: "半径", columns: "列", rows: "行", square: "正方形边长", scale: "缩放倍数",
  "builtin:smoke": "内置：烟", "builtin:flame": "内置：火苗", "builtin:star": "内置：星芒", "builtin:ring": "内置：圆环", "builtin:snowflake": "内置：雪花",
  "builtin:mote": "内置：光点", "builtin:plus": "内置：十字", "builtin:star5": "内置：五角星", "builtin:heart": "内置：爱心", "builtin:coin": "内置：金币",
  "builtin:petal": "内置：花瓣", "builtin:leaf": "内置：树叶", "builtin:bubble": "内置：气泡", "builtin:puff": "内置：烟团", "builtin:slash": "内置：刀光",
};

export const EASE_WORDS: Record<string, string> = {
  linear: "线性", step: "阶跃", sine: "正弦", quad: "二次", cubic: "三次", quart: "四次", expo: "指数", circ: "圆弧", back: "回拉", elastic: "弹性", bounce: "弹跳",
  in: "缓入", out: "缓出",
};

export const PRESETS: Record<Preset, string> = {
  bubbles: "气泡", coins: "金币", comet: "彗星", confetti: "彩纸", explosion: "爆炸", fire: "篝火", fireflies: "萤火虫",
  firework: "烟花", fountain: "喷泉", galaxy: "星系", heal: "治疗", hearts: "爱心", hit: "命中", leaves: "落叶",
  magic: "魔法", petals: "花瓣", poof: "烟团", portal: "传送门", rain: "雨", rocket: "火箭", slash: "斩击",
  smoke: "烟", snow: "雪", sparks: "火花", splash: "水花", stars: "星星", vortex: "漩涡", warp: "跃迁",
};
