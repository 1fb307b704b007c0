//! Everything that the game says, in English and Chinese.

use crate::language::Language;

macro_rules! strings {
    ($($name:ident: $english:literal, $chinese:literal;)*) => {
        pub struct Strings {
            $(pub $name: &'static str,)*
        }

        const ENGLISH: Strings = Strings { $($name: $english,)* };
        const CHINESE: Strings = Strings { $($name: $chinese,)* };
    };
}

strings! {
    title_top: "SPACE", "太空";
    title_bottom: "SHOOTER", "射击";
    start: "TAP TO START", "点击开始";
    controls: "Drag, move the mouse or use the arrow keys", "拖动、移动鼠标或按方向键";
    best: "BEST", "最高分";
    score: "SCORE", "得分";
    sector: "SECTOR", "星区";
    combo: "COMBO", "连击";
    kills: "KILLS", "击毁";
    warning: "WARNING", "警告";
    boss_near: "Mothership approaching", "敌方母舰正在接近";
    cleared: "SECTOR CLEAR", "星区已肃清";
    paused: "PAUSED", "已暂停";
    resume: "RESUME", "继续";
    quit: "MENU", "返回菜单";
    game_over: "GAME OVER", "游戏结束";
    new_record: "NEW RECORD!", "新纪录！";
    again: "PLAY AGAIN", "再来一局";
}

impl Strings {
    pub fn of(language: Language) -> &'static Self {
        language.pick(&ENGLISH, &CHINESE)
    }
}
