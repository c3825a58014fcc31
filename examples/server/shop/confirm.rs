//! A destructive tool that asks the user first.

use std::time::Duration;

use mcp_tool::rmcp::{Reply, Round, input_request};
use mcp_tool::{Answer, McpForm, McpInput, McpTool};
use rmcp::ErrorData;
use rmcp::model::{InputRequiredResult, RequestStateCodec, SealOptions};
use uuid::Uuid;

use super::Shop;
use super::baskets::Handle;

const TIME_TO_ANSWER: Duration = Duration::from_secs(10 * 60);

/// Delete a basket and all that it holds. The user is asked to confirm.
#[derive(McpTool)]
#[mcp(destructive, idempotent, open_world = false)]
pub struct DeleteBasket {
    #[serde(flatten)]
    handle: Handle,
}

#[derive(McpForm)]
struct Confirm {
    #[mcp(title = "Yes, delete it", default = false)]
    confirmed: bool,
    /// This helps us to improve the shop.
    #[mcp(title = "Reason", default = Reason::Other)]
    reason: Reason,
}

#[derive(Debug, McpInput)]
#[serde(rename_all = "snake_case")]
enum Reason {
    /// It costs too much
    Price,
    /// Something else
    Other,
}

/// The key is this process's own, which will do since a retry goes to the replica that has the basket.
pub fn new_seal() -> RequestStateCodec {
    let key = [(); 3].map(|()| Uuid::new_v4().into_bytes()).concat();
    RequestStateCodec::try_new(key).expect("the key has at least 32 bytes")
}

pub async fn delete_basket(
    shop: &Shop,
    call: DeleteBasket,
    round: Round,
) -> Result<Reply<String>, ErrorData> {
    // Anyone can send an answer. Only our sealed state shows that we asked, and about this very call.
    let was_asked = match &round.state {
        Some(state) => shop.seal.open_with(state, round.binding()).map(|_| true),
        None => Ok(false),
    };
    let was_asked =
        was_asked.map_err(|_| ErrorData::invalid_params("the request state is not valid", None))?;
    let total = match shop.total(&call.handle) {
        Ok(total) => total,
        Err(complaint) => return Ok(Reply::error(complaint)),
    };
    let Some(answer) = round.answers.get("confirm").filter(|_| was_asked) else {
        let form = input_request::<Confirm>(format!("Delete this basket, worth {total} cents?"));
        let options = SealOptions::new().associated_data(round.binding()).ttl(TIME_TO_ANSWER);
        let state = shop.seal.seal_with(b"asked", &options);
        let request =
            InputRequiredResult::new(Some([("confirm".to_owned(), form)].into()), Some(state));
        return Ok(Reply::input_required(request));
    };
    Ok(match Confirm::from_answer(answer) {
        Ok(Answer::Accepted(Confirm { confirmed: true, reason })) => {
            shop.baskets.delete(&call.handle);
            Reply::new(format!("Deleted the basket. The user's reason: {reason:?}."))
        }
        Ok(_) => Reply::new("The user did not confirm, so the basket is kept.".to_owned()),
        Err(error) => Reply::error(error),
    })
}
