//! The from-text ratios as an SVG bar chart.

use harness::contender::Role;
use harness::timing::Standing;

/// Mid tones on no background, which read on both light and dark pages.
const INK: &str = "#767f89";
const SERIES: [(Role, &str, &str); 3] = [
    (Role::Ours, "mcp-tool", "#2f81f7"),
    (Role::Garde, "serde + garde", "#9aa3ad"),
    (Role::Jsonschema, "fastest jsonschema route + serde", "#d9822b"),
];

const WIDTH: usize = 640;
const LEFT: usize = 120;
const TOP: usize = 72;
const BAR_PITCH: usize = 10;
const GROUP_PITCH: usize = BAR_PITCH * SERIES.len() + 8;
const LONGEST_BAR: f64 = (WIDTH - LEFT - 40) as f64;
const TITLE: &str = "Time to decode and check a call from text (shorter is faster)";

pub fn svg(standings: &[Standing]) -> String {
    let ratios = |standing: &Standing| {
        SERIES.map(|(role, ..)| standing.ratio(role, Role::Unchecked).unwrap_or_default())
    };
    let unit = LONGEST_BAR / standings.iter().flat_map(ratios).fold(1.0, f64::max);
    let height = TOP + GROUP_PITCH * standings.len();
    let serde_x = LEFT as f64 + unit;

    let mut lines = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}""#
        ),
        format!(r#" role="img" font-family="sans-serif" font-size="12" fill="{INK}">"#),
        format!("<title>{TITLE}</title>"),
        format!(r#"<text x="8" y="18" font-size="14" font-weight="bold">{TITLE}</text>"#),
        format!(
            r#"<text x="{serde_x:.0}" y="{}" text-anchor="middle">unchecked serde = 1</text>"#,
            TOP - 10
        ),
        format!(
            r#"<path d="M{serde_x:.1} {}V{height}" stroke="{INK}" stroke-dasharray="3" opacity=".5"/>"#,
            TOP - 6
        ),
    ];
    lines.extend(legend());
    for (index, standing) in standings.iter().enumerate() {
        lines.extend(group(standing.workload, ratios(standing), TOP + GROUP_PITCH * index, unit));
    }
    lines.join("\n") + "\n</svg>\n"
}

fn legend() -> impl Iterator<Item = String> {
    SERIES.iter().zip((8..).step_by(130)).map(|((_, label, colour), x)| {
        format!(r#"<rect x="{x}" y="30" width="10" height="10" fill="{colour}"/><text x="{}" y="39">{label}</text>"#, x + 15)
    })
}

fn group(workload: &str, ratios: [f64; SERIES.len()], top: usize, unit: f64) -> Vec<String> {
    let mut lines = vec![format!(
        r#"<text x="{}" y="{}" text-anchor="end">{workload}</text>"#,
        LEFT - 8,
        top + 18
    )];
    for ((ratio, (.., colour)), y) in ratios.iter().zip(SERIES).zip((top..).step_by(BAR_PITCH)) {
        let width = ratio * unit;
        let label_x = LEFT as f64 + width + 4.0;
        lines.push(format!(
            r#"<rect x="{LEFT}" y="{y}" width="{width:.1}" height="8" fill="{colour}"/>"#
        ));
        lines.push(format!(
            r#"<text x="{label_x:.0}" y="{}" font-size="10">{ratio:.2}</text>"#,
            y + 8
        ));
    }
    lines
}
