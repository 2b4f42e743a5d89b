//! How each interaction is acknowledged, answered or turned away.

use serenity::all::{ChannelId, CreateAllowedMentions, CreateButton, CreateCommand, CreateMessage};

use super::*;
use crate::standin::{APPLICATION, Fault, Route, permission};

#[tokio::test(flavor = "multi_thread")]
async fn every_kind_of_interaction_is_acknowledged_while_the_referee_is_held_up() {
    let club = Club::open().await;
    let (table, first) = club.battle().await;
    let first = club.with_old_menu(&first);
    let ann = &table.ann;
    let form = ann.press(&first, "Orders").form().await;

    let lock = club.lock_database().await;
    let held = [
        ann.slash("/order", json!({"text": "bid 1"})),
        ann.choose(&first, first.options()[0]),
        ann.submit(&form, "bid 3"),
        ann.press(&first, "Carry on"),
    ];
    for sent in &held {
        let response = sent.acknowledged().await;
        // A menu is reset, and the rest are deferred in private.
        let wanted = if sent.id == held[1].id { json!([7, null]) } else { json!([5, 64]) };
        assert_eq!(json!([response["type"], response["data"]["flags"]]), wanted);
    }
    assert!(!held.iter().any(|sent| sent.is_answered()));
    // These cannot be deferred, so they must not queue behind the rest.
    assert_eq!(draft(ann).await, "");
    assert!(!ann.suggestions("/order", json!({"text": ""}), "text").await.is_empty());

    club.discord.pass(Duration::from_secs(60));
    drop(lock);
    for sent in &held {
        sent.answer().await;
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_command_that_could_not_be_acknowledged_is_not_applied() {
    let mut club = Club::open().await;
    let table = club.table(Place::Text);
    club.discord.inject(Route::Callback, 1, Fault::Refuse(404, 10062));
    table.open();
    club.discord.tried(Route::Callback, 1).await;
    club.stop().await;
    assert!(club.discord.public(table.channel).is_empty());
    assert_eq!(club.discord.take_violations().len(), 1, "it went unanswered");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_reply_outlasts_429s_5xx_and_lost_connections() {
    let club = Club::open().await;
    let ann = club.table(Place::Text).ann;
    for fault in [
        Fault::Limit(Duration::from_millis(20)),
        Fault::Refuse(502, 0),
        Fault::Cut,
        Fault::LoseAnswer,
    ] {
        club.discord.inject(Route::Callback, 1, fault);
        club.discord.inject(Route::Webhook, 2, fault);
        says(&ann.slash("/game list", json!({})).answer().await, "no game");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_429_on_one_reply_holds_up_no_other() {
    let club = Club::open().await;
    let Table { ann, ben, .. } = club.table(Place::Text);
    club.discord.inject(Route::Webhook, 1, Fault::Limit(Duration::from_secs(600)));
    let limited = ann.slash("/game list", json!({}));
    club.discord.tried(Route::Webhook, 1).await;
    says(&ben.slash("/game list", json!({})).answer().await, "no game");
    assert!(!limited.is_answered());
    assert_eq!(club.discord.take_violations().len(), 1, "Ann is still waiting");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_reply_that_discord_refuses_still_says_how_the_command_went() {
    let club = Club::open().await;
    club.discord.inject(Route::Webhook, 1, Fault::Refuse(413, 40005));
    says(&club.table(Place::Text).ann.slash("/help", json!({})).answer().await, "That was done");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_public_commands_refusal_is_seen_by_its_sender_alone() {
    let club = Club::open().await;
    let table = club.table(Place::Text);
    let refusal = table.ann.slash("/map", json!({"share": true})).answer_aside().await;
    says(&refusal, "no game");
    assert_eq!(refusal.only_for, Some(table.ann.id));
    assert!(
        club.discord
            .public(table.channel)
            .iter()
            .all(|left| left.deleted && !left.content.contains("no game"))
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_button_or_command_of_another_version_is_refused_kindly() {
    let club = Club::open().await;
    let table = club.table(Place::Text);
    let http = club.api(TOKEN).http_for_interaction(APPLICATION.into());
    let mut old =
        CreateMessage::new().content("Old").allowed_mentions(CreateAllowedMentions::new());
    let ids = ["fire", "1.1/fire", "x.y/done", "99999999999999999999.1/done"];
    for id in ids {
        old = old.button(CreateButton::new(id).label(id));
    }
    ChannelId::new(table.channel).send_message(&http, old).await.unwrap();
    let old = club.discord.post(table.channel, 0, |_| true).await;
    for id in ids {
        let refusal = table.ann.press(&old, id).answer().await;
        says(&refusal, "no longer works");
        assert_eq!(refusal.only_for, Some(table.ann.id));
    }

    let mut old = json!([
        CreateCommand::new("fire").description("Old"),
        CreateCommand::new("done").description("Old")
    ]);
    for command in old.as_array_mut().unwrap() {
        command["options"] =
            json!([{"type": 3, "name": "at", "description": "Old", "autocomplete": true}]);
    }
    http.create_global_commands(&old).await.unwrap();
    says(&table.ann.slash("/fire", json!({})).answer().await, "has changed");
    says(&table.ann.slash("/done", json!({"at": "x"})).answer().await, "no option");
    for command in ["/fire", "/done"] {
        assert!(table.ann.suggestions(command, json!({"at": ""}), "at").await.is_empty());
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_missing_permission_is_named_before_a_game_is_opened() {
    use permission::*;
    let club = Club::open().await;
    let cases = [
        (
            Place::Text,
            VIEW_CHANNEL | ATTACH_FILES,
            "**View Channel** and **Attach Files** in this channel",
        ),
        (Place::Text, SEND_MESSAGES, "**Send Messages** in this channel"),
        (
            Place::Thread,
            SEND_MESSAGES_IN_THREADS,
            "**Send Messages in Threads** in this thread's parent",
        ),
        (Place::Thread, 0, "unlock it"),
    ];
    for (place, missing, advice) in cases {
        let table = club.table(place);
        club.discord.edit_channel(table.channel, |channel| {
            channel.permissions &= !missing;
            channel.locked = missing == 0;
        });
        let refusal = table.open().answer().await;
        says(&refusal, advice);
        assert_eq!(refusal.only_for, Some(table.ann.id));
        says(&table.ann.slash("/game status", json!({})).answer().await, "no game");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_thread_needs_no_send_messages_and_permissions_are_checked_again_at_the_start() {
    let club = Club::open().await;
    let table = club.table(Place::Thread);
    club.discord
        .edit_channel(table.channel, |thread| thread.permissions &= !permission::SEND_MESSAGES);
    table.open().answer().await;
    let lobby = club.discord.post(table.channel, 0, |_| true).await;
    club.discord
        .edit_channel(table.channel, |thread| thread.permissions &= !permission::ATTACH_FILES);
    says(&table.ben.press(&lobby, "Join as Blue").answer().await, "**Attach Files**");
}

#[tokio::test(flavor = "multi_thread")]
async fn the_manual_works_in_a_dm_and_as_a_users_own_app() {
    let club = Club::open().await;
    for place in [Place::Dm, Place::Elsewhere] {
        let ann = club.table(place).ann;
        let topic = ann.suggestions("/rules", json!({"topic": ""}), "topic").await.remove(0);
        assert!(ann.slash("/rules", json!({"topic": topic})).answer().await.content.len() > 100);
        let help = ann.slash("/help", json!({})).answer().await;
        says(&help, "Games are played in a server's channels");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_command_sent_while_the_gateway_is_down_is_answered_on_resuming() {
    let club = Club::open().await;
    let ann = club.table(Place::Text).ann;
    ann.slash("/help", json!({})).answer().await;
    club.discord.close_gateway(4000);
    says(&ann.slash("/game list", json!({})).answer().await, "no game");
    assert_eq!(club.discord.logins_left(), 999);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_server_with_the_commands_but_not_the_bot_is_given_the_invite_link() {
    let club = Club::open().await;
    let table = club.table(Place::Text);
    club.discord.set_bot_absent(true);
    // Discord does not say what permissions it reports for a bot that is not there.
    for permissions in [0, permission::LEAST] {
        club.discord.edit_channel(table.channel, |channel| channel.permissions = permissions);
        let refusal = table.open().answer().await;
        says(&refusal, "not a member");
        says(&refusal, &format!("client_id={APPLICATION}&scope=bot+applications.commands"));
        assert_eq!(refusal.only_for, Some(table.ann.id));
    }
    says(&table.ann.types("/game status").answer().await, "no game");
    assert_eq!(table.ann.types("/roll 2d6").answer().await.only_for, None, "dice need no bot");

    club.discord.set_bot_absent(false);
    club.discord.inject(Route::Guild, usize::MAX, Fault::Refuse(502, 0));
    club.begin(&table).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_user_whose_ornaments_have_no_sku_is_served() {
    let club = Club::open().await;
    let table = club.table(Place::Text);
    let table = Table { ann: table.ann.decorated(), ben: table.ben.decorated(), ..table };
    let first = club.begin(&table).await;
    let form = table.ann.press(&first, "Orders").form().await;
    says(&table.ann.submit(&form, "bid 3").answer().await, "bid 3");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_refusal_that_will_pass_is_tried_again() {
    let mut club = Club::without_bot().await;
    for (status, code) in [(400, 40004), (403, 40006), (403, 40333)] {
        let table = club.table(Place::Text);
        for route in [Route::Register, Route::Callback, Route::Webhook, Route::Post(table.channel)]
        {
            club.discord.inject(route, 2, Fault::Refuse(status, code));
        }
        club.start().await;
        says(&table.open().answer().await, "You play");
        club.discord.post(table.channel, 0, |_| true).await;
        club.stop().await;
    }
}
