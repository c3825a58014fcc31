//! The example server's tools, on a clock that the test moves.

#[path = "../../examples/server/shop/mod.rs"]
mod shop;
#[expect(dead_code, reason = "`.ci/peers` runs the transports")]
#[path = "../../examples/server/transport.rs"]
mod transport;

use std::time::Duration;

use serde_json::{Value, json};
use tokio::time::advance;

use crate::peer::{Peer, request_with};

fn open() -> Peer {
    Peer::of(shop::server(shop::Settings::default()).unwrap())
}

async fn new_basket(peer: &mut Peer) -> Value {
    let basket = peer.output("create_basket", json!({"region": "eu"})).await;
    json!({"region": "eu", "basket_id": basket["basket_id"]})
}

#[tokio::test]
async fn a_search_is_filtered_sorted_and_bounded() {
    let mut peer = open();
    let filter = json!({"kinds": ["black", "green"], "price": {"min": 1100, "max": 1600}});
    let found =
        peer.output("search_teas", json!({"region": "eu", "filter": filter, "limit": 2})).await;
    let names: Vec<_> = found["teas"].as_array().unwrap().iter().map(|tea| &tea["name"]).collect();
    assert_eq!(json!([names, found["total"]]), json!([["Keemun", "Sencha"], 3]));

    let backwards = json!({"region": "eu", "filter": {"price": {"min": 2, "max": 1}}});
    let complaint = peer.complaint("search_teas", backwards).await;
    assert!(complaint.ends_with("filter.price: min must not exceed max"), "{complaint}");
}

#[tokio::test]
async fn a_basket_holds_only_what_its_region_stocks_up_to_a_limit() {
    let mut peer = open();
    let mut line = new_basket(&mut peer).await;
    line["sku"] = json!("tea-007");
    assert!(peer.complaint("add_to_basket", line.clone()).await.contains("does not stock tea-007"));
    (line["sku"], line["tins"]) = (json!("tea-008"), json!(50));
    assert_eq!(peer.output("add_to_basket", line.clone()).await["total"], 25_000);
    assert!(peer.complaint("add_to_basket", line).await.contains("holds 50 of at most 99"));
}

#[tokio::test(start_paused = true)]
async fn a_basket_lives_as_long_as_its_description_says() {
    let mut peer = open();
    let list = peer.list().await;
    assert!(list["tools"][2]["description"].as_str().unwrap().contains("30 minutes without use"));

    let basket = new_basket(&mut peer).await;
    for _ in 0..2 {
        advance(Duration::from_secs(30 * 60 - 1)).await;
        assert_eq!(peer.output("view_basket", basket.clone()).await["total"], 0);
    }
    advance(Duration::from_mins(30)).await;
    let complaint = peer.complaint("view_basket", basket.clone()).await;
    assert!(complaint.contains("expired") && complaint.contains("Call create_basket"));

    let fresh = new_basket(&mut peer).await;
    assert_ne!(fresh, basket);
    assert_eq!(peer.output("view_basket", fresh).await["total"], 0);
}

#[tokio::test(start_paused = true)]
async fn expired_baskets_make_room() {
    let mut peer = open();
    for _ in 0..10_000 {
        new_basket(&mut peer).await;
    }
    assert!(peer.complaint("create_basket", json!({"region": "us"})).await.contains("too many"));
    advance(Duration::from_mins(30)).await;
    assert_eq!(peer.output("create_basket", json!({"region": "us"})).await["lines"], json!([]));
}

#[tokio::test]
async fn a_malformed_handle_fails_its_pattern() {
    let complaint =
        open().complaint("view_basket", json!({"region": "eu", "basket_id": "bsk_1"})).await;
    assert!(complaint.contains("basket_id: must match the pattern"), "{complaint}");
}

#[tokio::test]
async fn the_settings_choose_the_couriers_and_the_tools() {
    let couriers = vec!["bike".to_owned(), "boat".to_owned()];
    let mut peer =
        Peer::of(shop::server(shop::Settings { couriers, ..Default::default() }).unwrap());
    let basket = |courier| json!({"region": "eu", "courier": courier});
    assert_eq!(peer.output("create_basket", basket("boat")).await["courier"], "boat");
    let complaint = peer.complaint("create_basket", basket("post")).await;
    assert!(
        complaint.ends_with(r#"courier: must be one of "bike", "boat"; got "post""#),
        "{complaint}"
    );

    let mut peer =
        Peer::of(shop::server(shop::Settings { read_only: true, ..Default::default() }).unwrap());
    assert_eq!(peer.names().await, ["list_regions", "search_teas", "view_basket"]);
}

/// One round of `delete_basket`, from a client that can show forms.
async fn delete(peer: &mut Peer, basket: &Value, state: &Value, answer: Value) -> Value {
    let mut call = json!({"name": "delete_basket", "arguments": basket});
    if !state.is_null() {
        call["requestState"] = state.clone();
    }
    call["inputResponses"] = if answer.is_null() { json!({}) } else { json!({"confirm": answer}) };
    peer.send(request_with(json!({"elicitation": {}}), "tools/call", call)).await
}

#[tokio::test]
async fn only_an_answer_to_our_own_question_deletes_a_basket() {
    let mut peer = open();
    let (basket, other) = (new_basket(&mut peer).await, new_basket(&mut peer).await);
    let yes = json!({"action": "accept", "content": {"confirmed": true}});
    assert_eq!(peer.call("delete_basket", basket.clone()).await["error"]["code"], -32021);

    // An answer that nobody asked for gets the question.
    let asked = delete(&mut peer, &basket, &Value::Null, yes.clone()).await["result"].take();
    assert_eq!(asked["resultType"], "input_required");
    let state = &asked["requestState"];
    let forged = json!(format!("{}A", state.as_str().unwrap()));
    let foreign = {
        let mut elsewhere = open();
        let basket = new_basket(&mut elsewhere).await;
        delete(&mut elsewhere, &basket, &Value::Null, Value::Null).await["result"]["requestState"]
            .take()
    };
    for (basket, state) in
        [(&other, state), (&basket, &forged), (&basket, &foreign), (&basket, &json!("asked"))]
    {
        assert_eq!(delete(&mut peer, basket, state, yes.clone()).await["error"]["code"], -32602);
    }
    for (answer, expected) in [
        (json!({"action": "decline"}), "kept"),
        (json!({"action": "cancel", "content": {"confirmed": true}}), "kept"),
        (json!({"action": "accept"}), "kept"),
        (
            json!({"action": "accept", "content": {"confirmed": "yes"}}),
            "confirmed: expected a boolean",
        ),
    ] {
        let reply = delete(&mut peer, &basket, state, answer).await;
        assert!(
            reply["result"]["content"][0]["text"].as_str().unwrap().contains(expected),
            "{reply}"
        );
    }
    let unanswered = delete(&mut peer, &basket, state, Value::Null).await;
    assert_eq!(unanswered["result"]["resultType"], "input_required");
    assert_eq!(peer.output("view_basket", basket.clone()).await["total"], 0);

    assert_eq!(delete(&mut peer, &basket, state, yes).await["result"]["isError"], false);
    assert!(peer.complaint("view_basket", basket).await.contains("expired"));
    assert_eq!(peer.output("view_basket", other).await["total"], 0);
}

#[test]
fn only_loopback_addresses_are_taken() {
    let taken = |text| transport::loopback(text).is_ok();
    assert_eq!(["127.0.0.1:0", "[::1]:8000", "localhost:8000"].map(taken), [true; 3]);
    assert_eq!(["0.0.0.0:8000", "[::]:8000", "127.0.0.1", ""].map(taken), [false; 4]);
}
