//! The shop's state, and the tools that it serves.

mod baskets;
mod catalog;
mod confirm;

use std::convert::Infallible;
use std::error::Error;
use std::time::Duration;

use mcp_tool::rmcp::{Server, Tools, is_read_only};
use mcp_tool::{Contract, McpInput, McpOutput, McpTool};
use rmcp::model::{CacheScope, RequestStateCodec};
use serde::Serialize;

/// What the server learns when it starts.
pub struct Settings {
    /// The warehouses that this replica holds.
    pub regions: Vec<Region>,
    pub couriers: Vec<String>,
    pub read_only: bool,
}

impl Default for Settings {
    fn default() -> Self {
        let couriers = ["post", "express"].map(Into::into).into();
        Self { regions: Region::ALL.into(), couriers, read_only: false }
    }
}

/// The whole server.
pub fn server(settings: Settings) -> Result<Server<Shop>, Box<dyn Error>> {
    let with_couriers = Contract::builder().values("courier", &settings.couriers).build()?;
    let tools = Tools::new()
        .tool(list_regions)?
        .tool(catalog::search_teas)?
        .tool_with(with_couriers, baskets::create_basket)?
        .tool(baskets::add_to_basket)?
        .tool(baskets::view_basket)?
        .tool(confirm::delete_basket)?
        .retain(|tool| !settings.read_only || is_read_only(tool));
    let shop = Shop {
        regions: settings.regions,
        baskets: baskets::Baskets::default(),
        seal: confirm::new_seal(),
    };
    Ok(Server::with_state("tea-shop", env!("CARGO_PKG_VERSION"), tools, shop)
        .instructions(
            "Find teas with search_teas, then collect them in a basket to price an order.",
        )
        .cache(Duration::from_secs(5 * 60), CacheScope::Public))
}

/// What the handlers share.
pub struct Shop {
    regions: Vec<Region>,
    baskets: baskets::Baskets,
    /// Signs the state that a client carries from one round of a call to the next.
    seal: RequestStateCodec,
}

impl Shop {
    /// A replica holds the stock and the baskets of its own region only.
    fn require(&self, region: Region) -> Result<(), String> {
        if self.regions.contains(&region) {
            return Ok(());
        }
        Err(format!("This server does not hold the {} warehouse.", region.warehouse().city))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, McpInput, McpOutput, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Region {
    /// Ships to Europe.
    Eu,
    /// Ships to North America.
    Us,
}

impl Region {
    pub const ALL: [Self; 2] = [Self::Eu, Self::Us];

    fn warehouse(self) -> Warehouse {
        let (city, currency) = match self {
            Self::Eu => ("Rotterdam", "EUR"),
            Self::Us => ("Portland", "USD"),
        };
        Warehouse { region: self, city: city.to_owned(), currency: currency.to_owned() }
    }
}

/// List the regions that the shop ships to, each with its warehouse and currency.
#[derive(McpTool)]
#[mcp(read_only, open_world = false, output = Vec<Warehouse>)]
struct ListRegions;

#[derive(McpOutput, Serialize)]
struct Warehouse {
    region: Region,
    city: String,
    /// The ISO 4217 code of the region's prices.
    currency: String,
}

async fn list_regions(_: ListRegions) -> Result<Vec<Warehouse>, Infallible> {
    Ok(Region::ALL.map(Region::warehouse).into())
}
