//! Joins the assets and the data into one HTML document.
//!
//! Text from a policy enters in two ways only: escaped, in the headlines, and as JSON with no `<`
//! in it, which is all that could end a script element. The script's modules are `data:` URLs in an
//! import map, so they stay separate files and need no bundler.

use base64::prelude::*;
use html_escape::encode_text;
use serde_json::{Map, json};

use super::Contents;

macro_rules! modules {
    ($($name:literal),*) => {
        [$((concat!("#", $name), include_str!(concat!("../../assets/", $name, ".js")))),*]
    };
}

const MODULES: &[(&str, &str)] = &modules![
    "cards",
    "chart",
    "comparison",
    "data",
    "dom",
    "histogram",
    "keyboard",
    "main",
    "notation",
    "player",
    "random",
    "run",
    "source",
    "state",
    "table",
    "transport",
    "verdict",
    "words"
];

pub(super) fn render(contents: &Contents) -> String {
    let url = |code| format!("data:text/javascript;base64,{}", BASE64_STANDARD.encode(code));
    let imports: Map<_, _> =
        MODULES.iter().map(|&(name, code)| (name.into(), url(code).into())).collect();
    let headlines: Vec<_> = contents.entries.iter().map(|entry| entry.headline.as_str()).collect();
    let data = serde_json::to_string(contents).expect("the contents have no map with odd keys");
    format!(
        include_str!("../../assets/page.html"),
        style = include_str!("../../assets/page.css"),
        headlines = encode_text(&headlines.join("\n")),
        data = data.replace('<', r"\u003c"),
        imports = json!({ "imports": imports }),
        version = env!("CARGO_PKG_VERSION"),
    )
}
