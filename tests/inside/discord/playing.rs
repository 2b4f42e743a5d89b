//! The referee's promises, kept through Discord.

use super::*;
use crate::standin::{Fault, Route};

#[tokio::test(flavor = "multi_thread")]
async fn a_restart_loses_no_draft_post_button_or_open_form() {
    let mut club = Club::open().await;
    let (table, first) = club.battle().await;
    let first = club.with_old_menu(&first);
    let Table { channel, ann, ben, .. } = &table;
    club.discord.inject(Route::Post(*channel), usize::MAX, Fault::Refuse(502, 0));
    says(&ann.choose(&first, first.options()[0]).answer().await, "Draft");
    table.both_send().await;
    let read_back = order(ann, "bid 7").await;
    let form = ben.press(&order(ben, "bid 1").await, "Edit").form().await;
    club.stop().await;
    assert_eq!(club.reports(&table), 1);
    club.discord.mend();
    club.discord.pass(Duration::from_secs(3600));
    club.start().await;

    let second = club.report(&table, first.id).await;
    says(&second, "bid 2");
    assert_eq!((second.pings.as_slice(), second.files.len()), (table.both().as_slice(), 1));
    assert_eq!(draft(ann).await, "bid 7");
    says(&ann.press(&read_back, "Send").answer().await, "Sent");
    says(&ben.submit(&form, "bid 4\ndone").answer().await, "Sent");
    says(&ben.press(&second, "Dice").answer().await, "1.1");
    table.both_send().await;
    says(&club.discord.post(*channel, 0, is_result).await, "the game is over");
    says(&ann.slash("/game status", json!({})).answer().await, "[9, 4]");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_stale_button_or_form_is_refused_kindly_and_changes_nothing() {
    let club = Club::open().await;
    let (table, first) = club.battle().await;
    let form = table.ann.press(&first, "Orders").form().await;
    table.both_send().await;

    let refusal = table.ann.press(&first, "Carry on").answer().await;
    says(&refusal, "moved on");
    assert_eq!(refusal.only_for, Some(table.ann.id));
    let status = table.ann.slash("/game status", json!({})).answer().await;
    says(&status, &format!("<@{}> (to send)", table.ann.id));

    let refusal = table.ann.submit(&form, "bid 5").answer().await;
    says(&refusal, "moved on");
    assert_eq!(draft(&table.ann).await, "");
    assert_eq!(table.ann.press(&refusal, "Edit what you typed").form().await.text(), "bid 5");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_changed_order_racing_the_last_done_gives_one_resolution() {
    let mut club = Club::open().await;
    let (table, _) = club.battle().await;
    done(&table.ann).await;

    // Both acknowledgements are held up, and then let through together.
    let before = club.discord.tries(Route::Callback);
    club.discord.inject(Route::Callback, 2, Fault::Hold);
    let change = table.ann.slash("/order", json!({"text": "bid 5"}));
    let last = table.ben.slash("/done", json!({}));
    club.discord.tried(Route::Callback, before + 2).await;
    club.discord.mend();

    says(&last.answer().await, "Sent");
    let change = change.answer().await.content;
    // The change was in time, or was turned back, or plainly became a draft for the next turn.
    let next_turn = change.starts_with("**Draft") && change.contains("turn 2");
    assert!(change.starts_with("**Sent") || change.contains("moved on") || next_turn, "{change}");
    assert_eq!(draft(&table.ann).await, if next_turn { "bid 5" } else { "" });
    club.stop().await;
    assert_eq!(club.reports(&table), 2);
}

#[tokio::test(flavor = "multi_thread")]
async fn an_interaction_delivered_twice_gives_one_resolution() {
    let mut club = Club::open().await;
    let table = club.table(Place::Text);
    // Against the bot, every `/done` that was applied would play a turn.
    table.ann.slash("/game new", json!({"scenario": "duel", "opponent": "bot"})).answer().await;
    let before = club.discord.tries(Route::Callback);
    let sent = table.ann.slash("/done", json!({}));
    sent.again();
    sent.answer().await;
    club.discord.tried(Route::Callback, before + 2).await;

    // After a lost answer the bot cannot tell that the acknowledgement was another's, so the
    // referee must.
    club.discord.inject(Route::Callback, 1, Fault::LoseAnswer);
    sent.again();
    club.discord.tried(Route::Callback, before + 4).await;
    club.stop().await;
    assert_eq!(club.reports(&table), 2);
}

#[tokio::test(flavor = "multi_thread")]
async fn orders_and_previews_are_never_public() {
    let mut club = Club::open().await;
    let (table, first) = club.battle().await;
    let first = club.with_old_menu(&first);
    let ann = &table.ann;
    let form = ann.press(&first, "Orders").form().await;
    let replies = [
        ann.submit(&form, "hide plugh").answer().await,
        order(ann, "hide plugh and then some").await,
        ann.choose(&first, first.options()[0]).answer().await,
        ann.slash("/undo", json!({})).answer().await,
        ann.slash("/preview", json!({})).answer().await,
        ann.slash("/map", json!({})).answer().await,
        ann.slash("/unit", json!({"name": "Purse"})).answer().await,
        done(ann).await,
    ];
    assert!(replies.iter().all(|reply| reply.only_for == Some(ann.id)));
    assert_eq!(draft(&table.ben).await, "");
    let shared = ann.slash("/map", json!({"share": true})).answer().await;
    club.stop().await;

    for message in club.discord.public(table.channel) {
        assert!(!message.content.contains("plugh"), "{}", message.content);
        assert!(message.interaction.is_none() || message.id == shared.id, "{}", message.content);
    }
    assert_eq!(shared.only_for, None);
    assert!(
        shared.files[0].bytes == first.files[0].bytes,
        "a shared map shows no more than the report's"
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_hostile_name_or_text_pings_nobody() {
    const HOSTILE: &str = "@everyone <@&5> <@6>";
    let mut club = Club::open().await;
    let mut table = club.table(Place::Text);
    table.ben = club.discord.person(HOSTILE, table.channel);
    let ben = &table.ben;
    let mut replies = Vec::new();
    for options in
        [json!({"scenario": HOSTILE}), json!({"scenario": "duel", "opponent": "@everyone"})]
    {
        replies.push(ben.slash("/game new", options).answer().await);
    }
    let first = club.begin(&table).await;
    let form = ben.press(&first, "Orders").form().await;
    replies.extend([
        order(ben, HOSTILE).await,
        ben.submit(&form, &format!("hide {HOSTILE}")).answer().await,
        ben.slash("/unit", json!({"name": HOSTILE})).answer().await,
        ben.slash("/map", json!({"focus": HOSTILE, "share": true})).answer_aside().await,
    ]);
    ben.slash("/game resign", json!({"confirm": true})).answer().await;
    club.stop().await;

    assert!(replies.iter().all(|reply| reply.mentions.is_empty()), "{replies:#?}");
    let public = club.discord.public(table.channel);
    assert!(
        public.iter().flat_map(|message| &message.mentions).all(|who| table.both().contains(who)),
        "{public:#?}"
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn an_opponent_is_a_mention_and_a_mention_of_the_bot_is_the_bot() {
    let club = Club::open().await;
    let table = club.table(Place::Text);
    let new = |opponent: &str| {
        table.ann.slash("/game new", json!({"scenario": "duel", "opponent": opponent}))
    };
    says(&new("ben").answer().await, "pick a member");
    new(&format!("<@{}>", crate::standin::APPLICATION)).answer().await;
    assert_eq!(club.report(&table, 0).await.pings, [Mention::User(table.ann.id)]);
}
