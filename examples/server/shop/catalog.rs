//! The teas, and a bounded search with a nested filter.

use mcp_tool::{McpInput, McpOutput, McpTool};
use serde::Serialize;

use super::{Region, Shop};

/// Search the teas that a region stocks, cheapest first.
#[derive(McpTool)]
#[mcp(read_only, open_world = false, output = Matches)]
pub struct SearchTeas {
    /// Where the order would ship.
    #[mcp(header = "Region")]
    region: Region,
    /// Words that must all appear in the tea's name or origin. Leave it out to match every tea.
    #[mcp(min = 1, max = 100, example = "china")]
    query: Option<String>,
    /// Keep only the teas that pass all of these.
    filter: Option<Filter>,
    /// Most teas to return.
    #[mcp(min = 1, max = 20, default = 5)]
    limit: u8,
}

#[derive(McpInput)]
struct Filter {
    /// Any of these kinds.
    #[mcp(min = 1, unique)]
    kinds: Option<Vec<Kind>>,
    /// The price of a tin, in cents.
    price: Option<Range>,
}

#[derive(McpInput)]
#[mcp(validate = Range::is_ordered)]
struct Range {
    /// At least this.
    #[mcp(max = 100_000)]
    min: Option<u32>,
    /// At most this.
    #[mcp(max = 100_000)]
    max: Option<u32>,
}

#[derive(McpOutput, Serialize)]
pub struct Matches {
    teas: Vec<Tea>,
    /// How many teas match, including those past the limit.
    total: usize,
}

#[derive(McpOutput, Serialize)]
pub struct Tea {
    pub sku: Sku,
    pub name: String,
    kind: Kind,
    origin: String,
    /// The price of a 100 g tin, in cents of the region's currency.
    pub price: u32,
}

/// A tea's id, from `search_teas`.
#[derive(Clone, PartialEq, McpInput, McpOutput, Serialize)]
pub struct Sku(#[mcp(pattern = "^tea-[0-9]{3}$")] pub String);

#[derive(Clone, Copy, PartialEq, McpInput, McpOutput, Serialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Black,
    Green,
    Oolong,
    Herbal,
}

pub async fn search_teas(shop: &Shop, search: SearchTeas) -> Result<Matches, String> {
    shop.require(search.region)?;
    let query = search.query.unwrap_or_default().to_lowercase();
    let mut teas: Vec<_> = stock(search.region)
        .filter(|tea| tea.mentions(&query))
        .filter(|tea| search.filter.as_ref().is_none_or(|filter| filter.keeps(tea)))
        .collect();
    teas.sort_by_key(|tea| tea.price);
    let total = teas.len();
    teas.truncate(search.limit.into());
    Ok(Matches { teas, total })
}

impl Tea {
    fn mentions(&self, query: &str) -> bool {
        let text = format!("{} {}", self.name, self.origin).to_lowercase();
        query.split_whitespace().all(|word| text.contains(word))
    }
}

impl Filter {
    fn keeps(&self, tea: &Tea) -> bool {
        self.kinds.as_ref().is_none_or(|kinds| kinds.contains(&tea.kind))
            && self.price.as_ref().is_none_or(|range| range.bounds().contains(&tea.price))
    }
}

impl Range {
    fn bounds(&self) -> std::ops::RangeInclusive<u32> {
        self.min.unwrap_or(0)..=self.max.unwrap_or(u32::MAX)
    }

    fn is_ordered(&self) -> Result<(), &'static str> {
        if self.bounds().is_empty() { Err("min must not exceed max") } else { Ok(()) }
    }
}

/// The teas that a region stocks.
pub fn stock(region: Region) -> impl Iterator<Item = Tea> {
    // The prices are in the order of `Region::ALL`.
    let teas = [
        ("tea-001", "Assam Breakfast", Kind::Black, "India", [Some(650), Some(700)]),
        ("tea-002", "Darjeeling First Flush", Kind::Black, "India", [Some(1800), Some(1950)]),
        ("tea-003", "Keemun", Kind::Black, "China", [Some(1100), None]),
        ("tea-004", "Dragon Well", Kind::Green, "China", [Some(1600), Some(1700)]),
        ("tea-005", "Sencha", Kind::Green, "Japan", [Some(1200), Some(1150)]),
        ("tea-006", "Iron Goddess", Kind::Oolong, "China", [Some(1400), Some(1500)]),
        ("tea-007", "Dong Ding", Kind::Oolong, "Taiwan", [None, Some(2100)]),
        ("tea-008", "Rooibos", Kind::Herbal, "South Africa", [Some(500), Some(600)]),
    ];
    teas.into_iter().filter_map(move |(sku, name, kind, origin, prices)| {
        let price = prices[region as usize]?;
        Some(Tea { sku: Sku(sku.into()), name: name.into(), kind, origin: origin.into(), price })
    })
}
