//! The files of a Stage-model project, filled in from a game's manifest.

use emberloop::{Error, Manifest, Orientation, Result};
use serde_json::json;

macro_rules! templates {
    ($($path:literal)*) => { &[$(($path, include_str!(concat!("../../../ohos/", $path)))),*] };
}

const TEMPLATES: &[(&str, &str)] = templates! {
    "AppScope/app.json5"
    "AppScope/resources/base/media/layered_icon.json"
    "build-profile.json5"
    "hvigor/hvigor-config.json5"
    "hvigorfile.ts"
    "oh-package.json5"
    "entry/build-profile.json5"
    "entry/hvigorfile.ts"
    "entry/oh-package.json5"
    "entry/src/main/cpp/types/game/index.d.ts"
    "entry/src/main/cpp/types/game/oh-package.json5"
    "entry/src/main/ets/emberloop/Game.ets"
    "entry/src/main/ets/emberloop/GameView.ets"
    "entry/src/main/ets/emberloop/Network.ets"
    "entry/src/main/ets/emberloop/Typing.ets"
    "entry/src/main/ets/entryability/EntryAbility.ets"
    "entry/src/main/ets/pages/Index.ets"
    "entry/src/main/module.json5"
    "entry/src/main/resources/base/element/color.json"
    "entry/src/main/resources/base/profile/main_pages.json"
};

/// Every file but the libraries, the icon's pictures and the assets, by its path.
pub fn files(
    manifest: &Manifest,
    library: &str,
    has_http: bool,
) -> Result<Vec<(&'static str, Vec<u8>)>> {
    let refuse = |cause| Error::new(format!("emberloop.toml: on HarmonyOS {cause}"));
    let [major, minor, patch] = manifest.version;
    if manifest.id.len() < 7 {
        return Err(refuse("the id must have at least 7 characters"));
    }
    if major > 2000 || minor > 999 || patch > 999 || manifest.version == [0; 3] {
        return Err(refuse("the version must be from 0.0.1 to 2000.999.999"));
    }
    let orientation = match manifest.orientation {
        Orientation::Portrait => "portrait",
        Orientation::Landscape => "auto_rotation_landscape",
        _ => "auto_rotation_restricted",
    };
    let internet = if has_http { r#", { "name": "ohos.permission.INTERNET" }"# } else { "" };
    // The game can put no quote or brace in these. It can in the title, so it is in no template.
    let blanks = [
        ("{{id}}", &*manifest.id),
        ("{{vendor}}", manifest.id.split('.').nth(1).unwrap_or_default()),
        ("{{version}}", &format!("{major}.{minor}.{patch}")),
        ("{{version_code}}", &(major * 1_000_000 + minor * 1000 + patch).to_string()),
        ("{{orientation}}", orientation),
        ("{{library}}", library),
        ("{{more_permissions}}", internet),
    ];
    let fill = |text: &str| {
        blanks.iter().fold(text.to_owned(), |text, (blank, value)| text.replace(blank, value))
    };
    let mut files = Vec::from_iter(TEMPLATES.iter().map(|(path, text)| (*path, fill(text).into())));
    let strings = json!({ "string": [{ "name": "app_name", "value": manifest.title }] });
    files.push(("AppScope/resources/base/element/string.json", format!("{strings:#}\n").into()));
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::Value;
    use std::collections::BTreeMap;

    fn project(id: &str, version: &str) -> Result<BTreeMap<&'static str, Vec<u8>>> {
        let manifest = Manifest::parse(format!(
            "format = 1\ntitle = '星 \"{{{{id}}}}\\'\nid = '{id}'\nversion = '{version}'\norientation = 'landscape'"
        ))?;
        files(&manifest, "my_game", true).map(BTreeMap::from_iter)
    }

    #[test]
    fn the_manifest_reaches_the_app_and_the_title_stays_text() {
        let files = project("cn.studio.stars", "1.20.3").unwrap();
        let json = |path: &str| serde_json::from_slice::<Value>(&files[path]).unwrap();
        let app = &json("AppScope/app.json5")["app"];
        assert_eq!(
            json!([app["bundleName"], app["versionName"], app["versionCode"]]),
            json!(["cn.studio.stars", "1.20.3", 1_020_003])
        );
        let ability = &json("entry/src/main/module.json5")["module"]["abilities"][0];
        assert_eq!(ability["orientation"], "auto_rotation_landscape");
        let strings = json("AppScope/resources/base/element/string.json");
        assert_eq!(strings["string"][0]["value"], "星 \"{{id}}\\");
        assert!(json("entry/oh-package.json5")["dependencies"]["libmy_game.so"].is_string());
        for (path, _) in TEMPLATES {
            assert!(!String::from_utf8_lossy(&files[path]).contains("{{"), "{path} has a blank");
            assert!(!path.contains(".json") || json(path).is_object());
        }
    }

    #[test]
    fn what_the_system_would_refuse_is_refused_here() {
        let error = |id, version| project(id, version).unwrap_err().to_string();
        assert!(error("a.b.c", "1.0.0").contains("at least 7"));
        assert!(error("com.example.a", "1.1000.0").contains("2000.999.999"));
        assert!(error("com.example.a", "4294967295.0.0").contains("2000.999.999"));
    }
}
