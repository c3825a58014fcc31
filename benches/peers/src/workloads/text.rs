//! Calls that are mostly text: source code full of escapes, and prose outside ASCII.

use garde::Validate;
use mcp_tool::McpTool;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::words::{phrase, seeded, word};

/// Write a text file.
#[derive(McpTool, Deserialize, JsonSchema, PartialEq, Serialize, Validate)]
#[serde(deny_unknown_fields)]
pub struct WriteFile {
    #[mcp(min = 1, max = 4096)]
    #[garde(length(chars, min = 1, max = 4096))]
    path: String,
    #[mcp(min = 1, max = 1_000_000)]
    #[garde(length(chars, min = 1, max = 1_000_000))]
    content: String,
}

pub fn write_file(bytes: usize) -> WriteFile {
    let rng = &mut seeded();
    let mut content = String::new();
    while content.len() < bytes {
        content += &match rng.u8(..3) {
            0 => format!("\tlet {} = lookup(\"{}\")?;\n", word(rng), phrase(rng, 3)),
            1 => format!("\t// {}\n", phrase(rng, 10)),
            _ => format!("\tself.{}.push({}.clone());\n", word(rng), word(rng)),
        };
    }
    WriteFile { path: "src/gateway.rs".into(), content }
}

/// Translate passages of text.
#[derive(McpTool, Deserialize, JsonSchema, PartialEq, Serialize, Validate)]
#[serde(deny_unknown_fields)]
pub struct Translate {
    #[mcp(min = 2, max = 8)]
    #[garde(length(chars, min = 2, max = 8))]
    language: String,
    // Many passages are over 200 bytes, so their code points have to be counted.
    #[mcp(min = 1, max = 1000, each(min = 1, max = 200))]
    #[garde(length(min = 1, max = 1000), inner(length(chars, min = 1, max = 200)))]
    passages: Vec<String>,
}

const SENTENCES: [&str; 6] = [
    "明日の会議は午後三時に変更になりました。資料は事前に共有してください。",
    "Сервер не отвечает, повторите запрос через минуту.",
    "Die Größe der Datei überschreitet das zulässige Maß.",
    "تعذر العثور على الملف المطلوب في هذا المجلد.",
    "Déploiement terminé 🎉 merci à toute l’équipe 🙏",
    "请在提交之前检查所有必填字段是否已经填写完整。",
];

pub fn translate(passages: usize) -> Translate {
    let rng = &mut seeded();
    let mut sentence = || SENTENCES[usize::from(rng.u8(..)) % SENTENCES.len()];
    let passages = (0..passages).map(|_| [sentence(), sentence(), sentence()].join(" ")).collect();
    Translate { language: "en-GB".into(), passages }
}
