//! Drafts: read back, refused, undone and sent.

use super::*;

#[tokio::test]
async fn a_draft_is_read_back_undone_and_previewed_without_a_die() {
    let club = Club::new().await.duel().await;
    club.ok("ann", "/order bid 3").await;
    let draft = club
        .ok("ann", "/order hide a; hide b")
        .await
        .says("bids for turn 1")
        .says("[bid 3, hide a, hide b]");
    club.ok("ann", &draft.button("Undo")).await.says("Took back `hide a; hide b`").says("[bid 3]");
    let preview = club.ok("ann", &draft.button("Preview")).await;
    assert!(String::from_utf8_lossy(&preview.reply.message.files[0].bytes).contains("bid 3"));
    club.ok("ann", "/undo").await;
    club.refused("ann", "/undo", "nothing to take back").await;
    assert!(club.probe("SELECT purpose FROM draws").await.is_empty());
}

#[tokio::test]
async fn a_refused_line_changes_nothing_and_is_handed_back() {
    let club = Club::new().await.duel().await;
    club.ok("ann", "/order bid 3").await;
    let refusal = club.refused("ann", "/order hide a; bdi 4 done", "looks like `bid 10`").await;
    assert_eq!(club.draft("ann").await, "bid 3");
    let form = club.ok("ann", &refusal.button("Edit what you typed")).await.form();
    assert_eq!(form.text, "bid 3\nhide a; bdi 4 done");

    let submit = |text| club.submit("ann", &form, text);
    let refusal = submit("hide a\nbdi 5").await;
    assert_eq!(
        club.ok("ann", &refusal.button("Edit what you typed")).await.form().text,
        "hide a\nbdi 5"
    );
    submit("hide a\r\nbid 5").await.says("[hide a, bid 5]");
    submit("").await.says("[]");
}

#[tokio::test]
async fn a_refusals_remedy_is_a_button() {
    let club = Club::new().await.duel().await;
    let refusal = club.refused("ann", "/order bi", "no order").await;
    club.ok("ann", &refusal.button("Use “bid 10”")).await.says("[bid 10]");
}

#[tokio::test]
async fn an_order_that_does_not_follow_from_what_was_typed_is_only_an_example() {
    let club = Club::new().await.duel().await;
    let refusal = club.refused("ann", "/order never bid", "An order looks like `bid 10`").await;
    assert!(!format!("{:?}", refusal.reply.message.rows).contains("Use “"));
}

#[tokio::test]
async fn sealed_orders_can_be_changed_until_the_last_seat_sends() {
    let club = Club::new().await.duel().await;
    let sent =
        club.ok("ann", "/order bid 3 done").await.posts("Red: orders sent. Waiting for <@ben>.");
    assert!(sent.pings().is_empty());
    assert!(club.ok("ann", "/done").await.posts.is_empty(), "the channel is told once");
    assert!(club.ok("ann", "/order bid 8").await.says("**Sent:").posts.is_empty());
    assert_eq!(club.status().await.waiting, ["blue"]);
    assert_eq!(club.ok("ben", "/done").await.posts("Seat 0 bid 8").pings(), ["ann", "ben"]);
    assert_eq!(club.draft("ann").await, "");
}

#[tokio::test]
async fn orders_as_they_come_are_played_at_once_and_standing_orders_advance_nothing() {
    let club = Club::new().await.duel().await;
    club.ok("ann", "/done").await;
    let turn = club.ok("ben", "/done").await;
    club.ok("ben", "/order bid 5").await;
    let played = club
        .ok("ann", &turn.button("bid 9 done"))
        .await
        .posts("Seat 0 bid 9")
        .posts("\n<@ben>: bids");
    assert!(played.pings().is_empty(), "Ben was pinged when the phase began");
    club.refused("ann", "/order bid 1", "You have bid").await;
    assert!(
        club.ok("ann", "/order hide pearl done").await.says("🔒 You hid pearl.").posts.is_empty()
    );
    assert!(club.ok("ann", "/done").await.says("Nothing is asked").posts.is_empty());
    assert_eq!((club.status().await.turn, club.draft("ben").await), (2, "bid 5".into()));
    club.ok("ann", "/order hide ruby").await;
    club.ok("ben", "/done").await;
    assert_eq!(club.draft("ann").await, "hide ruby", "an unsent draft outlives the phase");
}

#[tokio::test]
async fn a_stale_button_does_nothing_and_offers_fresh_ones() {
    let club = Club::new().await.duel().await;
    let draft = club.ok("ann", "/order bid 3").await;
    let form = club.ok("ann", "/order").await.form();
    club.ok("ann", "/done").await;
    let report = club.ok("ben", "/done").await;
    let stale =
        club.refused("ann", &draft.button("Send"), "It now asks for **bids for turn 2**").await;
    let late = club.submit("ann", &form, "bid 7").await;
    assert_eq!((late.reply.ok, club.draft("ann").await), (false, String::new()));
    assert_eq!(club.ok("ann", &late.button("Edit what you typed")).await.form().text, "bid 7");
    club.ok("ann", &stale.button("Carry on")).await;
    club.ok("ben", "/done").await;
    club.ok("zoe", &report.button("Dice")).await.says("`1.2` Seat 0 bid 3");
    club.ok("ann", &report.button("My view")).await;
}

#[tokio::test]
async fn a_long_report_keeps_its_weightiest_lines_and_the_log_pages() {
    let club = Club::new().await.duel().await;
    club.ok("ann", "/order rant; bid 3 done").await;
    let turn = club
        .ok("ben", "/done")
        .await
        .posts("Seat 0 bid 3")
        .posts("Seat 1 bid 0")
        .posts("in the attached report");
    let post = &turn.posts[0];
    assert!(
        post.text.chars().count() <= 2000 && post.text.ends_with("<@ann> <@ben>: bids for turn 2.")
    );
    assert!(
        !post.text.contains("number 200.")
            && String::from_utf8_lossy(&post.files[1].bytes).contains("number 200.")
    );
    let first =
        club.ok("zoe", &turn.button("Dice")).await.says("page 1 of").says("`1.1` The table");
    club.ok("zoe", &first.button("Later")).await.says("page 2 of");
    club.ok("zoe", "/game log").await.says("`1.203` Seat 1 bid 0");
}

#[tokio::test]
async fn sending_offers_the_private_buttons_for_what_is_asked_next() {
    let club = Club::with_the_real_games().await;
    club.ok("ann", "/game new campaign-for-canada side:american opponent:bot").await;
    let mut heard = club.ok("ann", "/done").await;
    while !heard.posts.iter().any(|post| post.text.contains("a card for turn 2")) {
        heard = club.ok("ann", "/done").await;
    }
    let heard = heard.says("**Draft: a card for turn 2**").says("Which card?");
    let card = &heard.reply.message.rows[0].buttons()[0];
    club.ok("ann", &card.id).await.says(&format!("You play **{}**", card.label));
}

#[tokio::test]
async fn the_short_command_adds_to_the_draft_and_hands_back_what_it_refuses() {
    let club = Club::new().await.duel().await;
    club.ok("ann", "/o bid 3").await.says("bid 3");
    club.ok("ann", "/o text:hide pear").await;
    assert_eq!(club.draft("ann").await, "bid 3\nhide pear");

    let refused = club.refused("ann", "/o jump", "no order").await;
    let form = club.ok("ann", &refused.button("Edit what you typed")).await.form();
    assert_eq!(form.text, "bid 3\nhide pear\njump");
}

#[tokio::test]
async fn plain_words_are_read_back_in_the_games_spelling_and_a_doubt_is_put_on_buttons() {
    let club = Club::with_the_real_games().await;
    club.ok("ann", "/game new scenario:sadras side:british opponent:bot").await;
    club.ok("ann", "/order carry on").await.says("That adds no order").button("Send");
    assert_eq!(club.draft("ann").await, "");
    club.ok("ann", "/order run away").await.says("Read as `all: withdraw`");
    let doubt = club.refused("ann", "/order head west", "No heading is due west").await;
    doubt.button("Use “all: heading 6 together”");
    club.ok("ann", &doubt.button("Use “all: heading 5 together”")).await;
    assert_eq!(club.draft("ann").await, "all: withdraw\nall: heading 5 together");

    let lost = club.refused("ann", "/order flee yonder swiftly not", "I do not know").await;
    club.ok("ann", &lost.button("Choose by taps")).await.says("Who is to have an order?");
}
