title = 最后的火种
tagline = 守住微光，直到天明
hint = 拖动即可移动，火焰会自动攻击
play = 开始游戏
continue = 继续游戏
horde = 怪潮模式
shop = 商店
scores = 排行榜
daily = 签到
settings = 设置
best = 最高分：{ $count }
done = 完成

## In play

level = { $count } 级
level-up = 升级啦！
new = 新
elite-comes = 精英怪来袭！
boss-comes = 夜枭之王苏醒了！
boss = 夜枭之王
paused = 已暂停
tally = 已击退 { $count } 只暗影
resume = 继续
give-up = 结束本局

## Results

won = 天亮了！
lost = 火种熄灭了
retired = 明晚再战
record = 新纪录！
place = 排行榜第 { $count } 名
unplaced = 这次没能上榜
survived = 生存时间
slain = 击退
earned = 获得金币
your-name = 留下你的名字
nameless = 无名火种
again = 再来一局
home = 主菜单
no-scores = 还没有战绩，快去挑战黑夜吧！

## Settings

music = 音乐
effects = 音效
vibration = 振动
numbers = 伤害数字
language = 语言
automatic = 自动
english = English
chinese = 中文

## The daily gift

daily-gift = 每日签到
day = 第 { $count } 天
streak = { $count ->
    [0] 从今天开始签到吧
   *[other] [icon=flame] 已连续签到 { $count } 天
}
claim = 领取 { $count } 金币
come-back = 连续签到，奖励更丰厚
next-gift = { $hours } 小时 { $minutes } 分钟后可再次领取
clock-behind = 设备时间早于上次签到，请检查时钟

## Weapons, charms and wares

spark = 火花弹
    .card = 向最近的敌人射出火花
    .more = 火花数量 +1，伤害提升
wisps = 护身灵火
    .card = 蓝色灵火环绕在你身边
    .more = 灵火数量 +1，伤害提升
nova = 烈焰环
    .card = 放出火环，震退周围敌人
    .more = 范围更大，伤害更高，冷却更短
storm = 连锁闪电
    .card = 闪电在敌人之间跳跃
    .more = 跳跃次数 +2，伤害提升
meteor = 陨星
    .card = 召唤陨星，轰炸敌群
    .more = 爆炸更猛烈，奇数级多一颗陨星
crescent = 回旋月刃
    .card = 贯穿沿途敌人后飞回
    .more = 更大更锋利，奇数级多一把月刃
might = 炽热之刃
    .card = 伤害提高 15%
    .ware = 伤害 +5%
haste = 沙漏
    .card = 攻击速度提高 10%
    .ware = 攻击速度 +4%
reach = 提灯
    .card = 攻击范围扩大 10%
    .ware = 攻击范围 +4%
swift = 疾风靴
    .card = 移动速度提高 10%
    .ware = 移动速度 +4%
magnet = 磁石
    .card = 拾取范围扩大 35%
    .ware = 拾取范围 +15%
vigor = 温暖之心
    .card = 生命上限 +20，持续回血
    .ware = 生命上限 +10
armor = 炉火之盾
    .ware = 受到的伤害 -5%
wisdom = 古老传说
    .ware = 经验获取 +5%
greed = 聚宝袋
    .ware = 金币获取 +10%
rebirth = 凤凰羽
    .ware = 每局复活次数 +1
meal = 添把柴
    .card = 恢复 50 点生命
purse = 钱袋
    .card = 获得 20 金币
sold-out = 已满级
