//! Deadlines, threads and lost channels, through Discord.

use super::*;
use crate::standin::{Channel, Route, permission};

#[tokio::test(flavor = "multi_thread")]
async fn the_running_bot_enforces_a_deadline_that_was_set_before_a_restart() {
    let mut club = Club::open().await;
    let (table, first) = club.battle().await;
    table.ann.slash("/gm clock", json!({"deadline": "36h"})).answer().await;
    order(&table.ben, "bid 4").await;
    club.stop().await;
    club.make_overdue(table.channel).await;
    club.start().await;
    let report = club.report(&table, first.id).await;
    says(&report, "Seat 1 bid 4");
    says(&report, "Due <t:");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_bot_that_is_set_to_prune_does_so_by_itself_and_only_to_games_that_are_over() {
    let mut club = Club::open().await;
    let (over, in_play) = (club.battle().await.0, club.battle().await.0);
    over.both_send().await;
    in_play.both_send().await;
    over.ann.slash("/game resign", json!({"confirm": true})).answer().await;
    club.stop().await;
    let mut database = club.connect().await;
    let age = "UPDATE games SET touched_at = touched_at - 2 * 86400000";
    sqlx::query(age).execute(&mut database).await.unwrap();
    let mut positions = async || -> Vec<i64> {
        let sql = "SELECT count(*) FROM snapshots GROUP BY game ORDER BY game";
        sqlx::query_scalar(sql).fetch_all(&mut database).await.unwrap()
    };
    let before = positions().await;
    assert!(before.iter().all(|&kept| kept > 1), "{before:?}");

    let mut api = club.api(TOKEN);
    api.timing.prune_after = Some(jiff::SignedDuration::from_hours(24));
    club.see_online(club.launch(api)).await;
    let pruned = async {
        while positions().await == before {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    };
    tokio::time::timeout(TIMING.quick, pruned).await.expect("nothing was pruned");
    assert_eq!(positions().await, [1, before[1]]);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_deleted_channel_an_archived_thread_and_a_lost_permission_lose_no_game_and_block_no_other()
 {
    type Harm = fn(&mut Channel);
    let harms: [Harm; 3] = [
        |thread| thread.deleted = true,
        |thread| (thread.archived, thread.locked) = (true, true),
        |thread| thread.permissions &= !permission::SEND_MESSAGES_IN_THREADS,
    ];
    let club = Club::open().await;
    let (other, mut last) = club.battle().await;
    for harm in harms {
        let table = club.table(Place::Thread);
        club.begin(&table).await;
        order(&table.ben, "hide banana").await;
        let tries = club.discord.tries(Route::Post(table.channel));
        club.discord.edit_channel(table.channel, harm);
        order(&table.ann, "bid 6 done").await;
        club.discord.tried(Route::Post(table.channel), tries + 1).await;
        other.both_send().await;
        last = club.discord.post(other.channel, last.id, saying("Seat 1 bid")).await;

        let channel = club.discord.channel(Place::Text);
        let table = Table {
            channel,
            ann: table.ann.visiting(channel),
            ben: table.ben.visiting(channel),
            ..table
        };
        let games = table.ann.slash("/gm move", json!({})).answer().await;
        table.ann.press(&games, games.buttons()[0]).answer().await;
        let again = club.report(&table, 0).await;
        assert_eq!(draft(&table.ben).await, "hide banana");
        done(&table.ben).await;
        says(&club.report(&table, again.id).await, "Seat 0 bid 6");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_teams_thread_takes_orders_and_follows_its_seats_even_when_archived_or_deleted() {
    let mut club = Club::open().await;
    let (table, _) = club.battle().await;
    let ask =
        async |again: bool| table.ben.slash("/game thread", json!({"again": again})).answer().await;
    club.discord.edit_channel(table.channel, |home| {
        home.permissions &= !permission::CREATE_PRIVATE_THREADS
    });
    says(&ask(false).await, "Create Private Threads");
    club.discord.edit_channel(table.channel, |home| home.permissions = permission::LEAST);
    ask(false).await;
    let thread = club.discord.thread_of(table.channel, &[table.ben.id]).await;
    club.stop().await;
    club.start().await;
    order(&table.ben.visiting(thread), "hide banana").await;

    club.discord.edit_channel(thread, |thread| thread.archived = true);
    let cat = club.discord.person("Cat", table.channel);
    table.ben.slash("/game leave", json!({})).answer().await;
    cat.slash("/game join", json!({})).answer().await;
    assert_eq!(club.discord.thread_of(table.channel, &[cat.id]).await, thread);
    assert_eq!(draft(&cat.visiting(thread)).await, "hide banana");

    club.discord.edit_channel(thread, |thread| thread.deleted = true);
    cat.slash("/game leave", json!({})).answer().await;
    table.ben.slash("/game join", json!({})).answer().await;
    table.ben.slash("/game thread", json!({"again": true})).answer().await;
    assert_ne!(club.discord.thread_of(table.channel, &[table.ben.id]).await, thread);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_side_gets_into_its_thread_whether_or_not_the_bot_may_then_close_it_to_guests() {
    let club = Club::open().await;
    for bot_may_edit in [true, false] {
        let (table, _) = club.battle().await;
        club.discord.edit_channel(table.channel, |home| home.bot_may_edit = bot_may_edit);
        let cat = club.discord.person("Cat", table.channel);
        table.ben.types("/game thread").answer().await;
        let thread = club.discord.thread_of(table.channel, &[table.ben.id]).await;
        if bot_may_edit {
            club.discord.closed_to_guests(thread).await;
        }
        table.ben.types("/game leave").answer().await;
        cat.types("/game join").answer().await;
        assert_eq!(club.discord.thread_of(table.channel, &[cat.id]).await, thread);
        if bot_may_edit {
            club.discord.closed_to_guests(thread).await;
        }
    }
}
