//! Suffren v. Hughes through Discord, each battle in its own thread.

use super::*;
use crate::standin::permission;

async fn begin(club: &Club, table: &Table) {
    let Table { channel, ann, ben, .. } = table;
    let campaign =
        ann.suggestions("/campaign new", json!({"campaign": ""}), "campaign").await.remove(0);
    let opening =
        json!({"campaign": campaign, "side": "british", "opponent": format!("<@{}>", ben.id)});
    ann.slash("/campaign new", opening).answer().await;
    ben.press(&club.discord.post(*channel, 0, |_| true).await, "Join as French").answer().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn the_campaign_is_played_to_its_end_with_a_restart_and_a_substitute_between_battles() {
    let mut club = Club::playing(BUILT_IN).await;
    let table = club.table(Place::Text);
    begin(&club, &table).await;
    let cat = club.discord.person("cat", table.channel);
    for (number, battle) in
        (1..).zip(["Sadras", "Providien", "Negapatam", "Trincomalee", "Cuddalore"])
    {
        let thread = club.discord.nth_thread(table.channel, number).await;
        let posted =
            async |club: &Club, words: &str| club.discord.post(thread, 0, saying(words)).await;
        let opening = posted(&club, &format!("**{battle}, turn 1")).await;
        has_map(&opening);
        let (british, french) = (
            table.ann.visiting(thread),
            if number == 1 { &table.ben } else { &cat }.visiting(thread),
        );
        assert_eq!(opening.pings, [Mention::User(british.id), Mention::User(french.id)]);
        order(&british, "all: hold fire done").await;
        order(&french, "all: hold fire; concede done").await;
        if number == 5 {
            says(&posted(&club, "**Result.**").await, "The British win the campaign");
            break;
        }
        let refit = posted(&club, "the refit after").await;
        says(&british.press(&refit, "Orders").answer().await, "Of your 10 points");
        order(&british, "bank 9 done").await;
        if number == 1 {
            order(&french, "leave gaps").await;
            club.stop().await;
            club.start().await;
            french.slash("/game leave", json!({})).answer().await;
            says(&cat.slash("/game join", json!({})).answer().await, "keeps the gaps");
        }
        cat.visiting(thread).press(&refit, "Carry on").answer().await;
    }
    let replay = club.discord.post(table.channel, 0, saying("from start to finish")).await;
    assert_eq!(replay.files.len(), 1);
    let status = table.ann.slash("/campaign status", json!({})).answer().await;
    says(&status, "5. Cuddalore: British, the victor, 10");
    has_map(&status);
}

#[tokio::test(flavor = "multi_thread")]
async fn with_no_leave_to_make_threads_or_with_one_deleted_the_channel_serves() {
    let club = Club::playing(BUILT_IN).await;
    let table = club.table(Place::Text);
    begin(&club, &table).await;
    let thread = club.discord.nth_thread(table.channel, 1).await;
    club.discord.post(thread, 0, |_| true).await;
    club.discord.edit_channel(thread, |thread| thread.deleted = true);
    club.discord
        .edit_channel(table.channel, |home| home.permissions &= !permission::CREATE_PUBLIC_THREADS);
    order(&table.ann, "concede done").await;
    done(&table.ben).await;
    club.discord.post(table.channel, 0, saying("the refit after Sadras")).await;
    done(&table.ann).await;
    done(&table.ben).await;
    club.discord.post(table.channel, 0, saying("**Providien, turn 1")).await;
}
