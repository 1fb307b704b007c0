welcome = 随意触摸。用鼠标时：滚轮缩放，Q、E 键旋转
gems = { $count } 颗宝石

tap = 点击
    .detail = 点击：前往该处
double-tap = 双击
    .detail = 双击：镜头复位
long-press = 长按
    .detail = 长按：发出冲击波
drag = 拖动
    .detail = 拖动：每秒 { $speed } 像素
fling = 快滑
    .detail = 快滑：每秒 { $speed } 像素
pinch = 捏合
    .detail = 缩放 ×{ $scale }，旋转 { $degrees }°
rotate = 旋转
