//! State across calls. The protocol has no sessions, so the model carries a handle.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use mcp_tool::{McpInput, McpOutput, McpTool};
use serde::Serialize;
use tokio::time::Instant;
use uuid::Uuid;

use super::catalog::{Sku, stock};
use super::{Region, Shop};

/// The description of `CreateBasket` tells this to the model.
const LIFETIME: Duration = Duration::from_secs(30 * 60);
const MAX_BASKETS: usize = 10_000;
const MAX_TINS: u32 = 99;

/// Create an empty basket, and return its id for `add_to_basket` and `view_basket`.
///
/// A basket expires after 30 minutes without use.
#[derive(McpTool)]
#[mcp(destructive = false, open_world = false, output = Basket)]
pub struct CreateBasket {
    /// Where the order would ship.
    #[mcp(header = "Region")]
    region: Region,
    /// Who would deliver it. Leave it out if the customer will collect it.
    #[mcp(min = 1)]
    courier: Option<String>,
}

/// Add tins of one tea to a basket, and return the whole basket.
#[derive(McpTool)]
#[mcp(destructive = false, open_world = false, output = Basket)]
pub struct AddToBasket {
    #[serde(flatten)]
    handle: Handle,
    sku: Sku,
    /// How many tins to add.
    #[mcp(min = 1, max = MAX_TINS, default = 1)]
    tins: u32,
}

/// Show what a basket holds, and its total price.
#[derive(McpTool)]
#[mcp(read_only, open_world = false, output = Basket)]
pub struct ViewBasket {
    #[serde(flatten)]
    handle: Handle,
}

#[derive(PartialEq, Eq, Hash, McpInput)]
pub struct Handle {
    /// The region that the basket was created in.
    #[mcp(header = "Region")]
    region: Region,
    basket_id: BasketId,
}

/// A basket's id, from `create_basket`.
#[derive(Clone, PartialEq, Eq, Hash, McpInput, McpOutput, Serialize)]
struct BasketId(#[mcp(pattern = "^bsk_[0-9a-f]{32}$")] String);

#[derive(Clone, McpOutput, Serialize)]
pub struct Basket {
    basket_id: BasketId,
    #[serde(skip_serializing_if = "Option::is_none")]
    courier: Option<String>,
    lines: Vec<Line>,
    /// In cents of the region's currency.
    total: u32,
}

#[derive(Clone, McpOutput, Serialize)]
struct Line {
    sku: Sku,
    name: String,
    #[mcp(min = 1, max = MAX_TINS)]
    tins: u32,
}

pub async fn create_basket(shop: &Shop, call: CreateBasket) -> Result<Basket, String> {
    shop.require(call.region)?;
    shop.baskets.create(call.region, call.courier)
}

pub async fn add_to_basket(shop: &Shop, call: AddToBasket) -> Result<Basket, String> {
    shop.require(call.handle.region)?;
    let tea = stock(call.handle.region).find(|tea| tea.sku == call.sku).ok_or_else(|| {
        format!("This region does not stock {}. Use search_teas to find one.", call.sku.0)
    })?;
    shop.baskets.update(&call.handle, |basket| {
        match basket.lines.iter_mut().find(|line| line.sku == tea.sku) {
            Some(line) if line.tins + call.tins > MAX_TINS => {
                return Err(format!("The basket holds {} of at most {MAX_TINS} tins.", line.tins));
            }
            Some(line) => line.tins += call.tins,
            None => basket.lines.push(Line { sku: tea.sku, name: tea.name, tins: call.tins }),
        }
        basket.total += tea.price * call.tins;
        Ok(())
    })
}

pub async fn view_basket(shop: &Shop, call: ViewBasket) -> Result<Basket, String> {
    shop.require(call.handle.region)?;
    shop.baskets.update(&call.handle, |_| Ok(()))
}

impl Shop {
    /// The price of a basket, if it is still there.
    pub fn total(&self, handle: &Handle) -> Result<u32, String> {
        self.require(handle.region)?;
        self.baskets.update(handle, |_| Ok(())).map(|basket| basket.total)
    }
}

/// Each basket, with the time of its last use.
#[derive(Default)]
pub struct Baskets(Mutex<HashMap<Handle, (Basket, Instant)>>);

impl Baskets {
    fn lock(&self) -> MutexGuard<'_, HashMap<Handle, (Basket, Instant)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn create(&self, region: Region, courier: Option<String>) -> Result<Basket, String> {
        let mut baskets = self.lock();
        if baskets.len() >= MAX_BASKETS {
            baskets.retain(|_, (_, used)| used.elapsed() < LIFETIME);
        }
        if baskets.len() >= MAX_BASKETS {
            return Err("The shop has too many open baskets. Try again later.".to_owned());
        }
        // Whoever has the id has the basket, so it is 122 bits from the system's generator.
        let basket_id = BasketId(format!("bsk_{}", Uuid::new_v4().simple()));
        let basket = Basket { basket_id: basket_id.clone(), courier, lines: Vec::new(), total: 0 };
        baskets.insert(Handle { region, basket_id }, (basket.clone(), Instant::now()));
        Ok(basket)
    }

    pub fn delete(&self, handle: &Handle) {
        self.lock().remove(handle);
    }

    fn update(
        &self,
        handle: &Handle,
        change: impl FnOnce(&mut Basket) -> Result<(), String>,
    ) -> Result<Basket, String> {
        let mut baskets = self.lock();
        let live = baskets.get_mut(handle).filter(|(_, used)| used.elapsed() < LIFETIME);
        let (basket, used) = live.ok_or(
            "This basket has expired, or was not created in this region. \
             Call create_basket for a new one, then add the teas again.",
        )?;
        *used = Instant::now();
        change(basket)?;
        Ok(basket.clone())
    }
}
