//! Sadras, played through Discord from `/game new` to the result.

use super::taps::Panel;
use super::*;
use crate::standin::{Fault, Route};

#[tokio::test(flavor = "multi_thread")]
async fn two_users_play_sadras_to_a_result_across_a_restart() {
    let mut club = Club::playing(BUILT_IN).await;
    let table = club.table(Place::Text);
    let Table { channel, ann, ben, .. } = &table;

    let scenario =
        ann.suggestions("/game new", json!({"scenario": "sad"}), "scenario").await.remove(0);
    let sides =
        ann.suggestions("/game new", json!({"scenario": scenario, "side": ""}), "side").await;
    assert_eq!(sides, ["british", "french"]);
    let opponent = format!("<@{}>", ben.id);
    ann.slash("/game new", json!({"scenario": scenario, "side": "british", "opponent": opponent}))
        .answer()
        .await;
    let lobby = club.discord.post(*channel, 0, |_| true).await;
    assert_eq!(lobby.pings, [Mention::User(ben.id)]);
    ben.press(&lobby, "Join as French").answer().await;
    let mut reports = vec![club.report(&table, 0).await];

    // Ann takes a suggestion, looks at it and presses Send. Ben uses the form.
    let suggested = ann.suggestions("/order", json!({"text": "all: "}), "text").await.remove(0);
    let read_back = order(ann, &suggested).await;
    let preview = ann.press(&read_back, "Preview").answer().await;
    has_map(&preview);
    assert_eq!([read_back.only_for, preview.only_for], [Some(ann.id); 2]);
    says(&ann.press(&read_back, "Send").answer().await, "Sent");
    let form = ben.press(&Panel::open(ben, &reports[0]).await.message, "Type").form().await;
    says(&ben.submit(&form, "all: engage 3\nall: fire hull within 4\ndone").answer().await, "Sent");
    reports.push(club.report(&table, reports[0].id).await);

    // The bot stops with a report undelivered, and with a draft pending for the turn after it.
    club.discord.inject(Route::Post(*channel), usize::MAX, Fault::Refuse(502, 0));
    Panel::open(ann, &reports[1]).await.taps(&["Whole fleet", "Engage", "Range 2"]).await;
    table.both_send().await;
    let read_back = order(ann, "all: fire rigging within 4").await;
    club.stop().await;
    assert_eq!(club.reports(&table), 2);
    club.discord.mend();
    club.discord.pass(Duration::from_secs(3600));
    club.start().await;

    reports.push(club.report(&table, reports[1].id).await);
    assert_eq!(draft(ann).await, "all: fire rigging within 4");
    says(&ann.press(&read_back, "Send").answer().await, "Sent");
    says(&ben.press(&reports[1], "Dice").answer().await, "1.1");
    done(ben).await;

    club.play_out(&table, &mut reports, 12).await;
    says(&ann.slash("/game status", json!({})).answer().await, "is over");
    club.stop().await;

    assert_eq!(club.reports(&table), reports.len(), "each report came once");
    assert!(
        club.discord.public(*channel).iter().all(|message| message.interaction.is_none()),
        "no reply was public"
    );
    for report in &reports {
        assert!(report.content.starts_with("**Sadras"), "{}", report.content);
        assert_eq!(report.pings, table.both(), "{}", report.content);
        has_map(report);
    }
}
