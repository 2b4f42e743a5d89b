//! The outbox's posts, through each kind of fault.

use adjutant::internals::discord::prune;
use serenity::all::{ChannelId, CreateAllowedMentions, CreateMessage};

use super::*;
use crate::standin::{Channel, Fault, Route, permission};

impl Table {
    /// Makes two posts.
    async fn open_and_withdraw(&self) {
        self.open().answer().await;
        self.ann.slash("/game leave", json!({})).answer().await;
    }
}

async fn opened_then_withdrawn(club: &Club, table: &Table) {
    club.discord.post(table.channel, 0, saying("withdraws")).await;
    let posts = club.discord.posts(table.channel);
    assert!(posts.len() == 2 && posts[0].content.contains("opens"), "{posts:#?}");
}

#[tokio::test(flavor = "multi_thread")]
async fn posts_arrive_once_and_in_order_through_429s_5xx_and_lost_connections() {
    let club = Club::open().await;
    let limit = Fault::Limit(Duration::from_millis(20));
    // A 429 with no Retry-After is one that serenity does not retry.
    let refusals = [429, 500, 502, 503].map(|status| Fault::Refuse(status, 0));
    for fault in [limit, Fault::Cut, Fault::LoseAnswer].into_iter().chain(refusals) {
        let table = club.table(Place::Text);
        let route = Route::Post(table.channel);
        // The faults last until the second post has queued up behind the first.
        club.discord.inject(route, usize::MAX, fault);
        table.open_and_withdraw().await;
        club.discord.tried(route, 3).await;
        club.discord.mend();
        opened_then_withdrawn(&club, &table).await;
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_channel_that_is_stuck_holds_up_no_other() {
    let club = Club::open().await;
    for fault in [
        Fault::Hold,
        Fault::Limit(Duration::from_secs(600)),
        Fault::Refuse(502, 0),
        Fault::Refuse(403, 50013),
    ] {
        let (stuck, free) = (club.table(Place::Text), club.table(Place::Text));
        club.discord.inject(Route::Post(stuck.channel), usize::MAX, fault);
        stuck.open().answer().await;
        club.discord.tried(Route::Post(stuck.channel), 1).await;
        free.open_and_withdraw().await;
        opened_then_withdrawn(&club, &free).await;
        assert!(club.discord.posts(stuck.channel).is_empty());
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_post_that_can_never_be_sent_is_parked_with_its_remedy_and_sent_once_mended() {
    type Harm = fn(&mut Channel);
    let cases: [(Harm, Option<Fault>, &str); 6] = [
        (
            |thread| thread.permissions &= !permission::SEND_MESSAGES_IN_THREADS,
            None,
            "Send Messages in Threads",
        ),
        (|thread| thread.permissions &= !permission::VIEW_CHANNEL, None, "View Channel"),
        (|thread| thread.locked = true, None, "unlock"),
        (|thread| thread.deleted = true, None, "deleted"),
        (|_| (), Some(Fault::Refuse(413, 40005)), "too large"),
        (|_| (), Some(Fault::Refuse(400, 50035)), "code 50035"),
    ];
    let mut club = Club::open().await;
    let tables = cases.map(|_| club.table(Place::Thread));
    for (table, (harm, fault, _)) in tables.iter().zip(cases) {
        table.open().answer().await;
        club.discord.post(table.channel, 0, |_| true).await;
        club.discord.edit_channel(table.channel, harm);
        fault
            .into_iter()
            .for_each(|fault| club.discord.inject(Route::Post(table.channel), 1, fault));
        table.ann.slash("/game leave", json!({})).answer().await;
    }
    club.stop().await;
    club.start().await;

    for (table, (.., remedy)) in tables.iter().zip(cases) {
        let status = table.ann.slash("/game status", json!({})).answer().await;
        says(&status, remedy);
        assert_eq!(
            club.discord.tries(Route::Post(table.channel)),
            2,
            "a parked post is not tried again unasked"
        );
        club.discord.edit_channel(table.channel, |thread| *thread = Channel::new(Place::Thread));
        table.ann.press(&status, "Post again").answer().await;
        opened_then_withdrawn(&club, table).await;
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_parked_post_does_not_block_those_behind_it() {
    let club = Club::open().await;
    let table = club.table(Place::Text);
    club.discord.inject(Route::Post(table.channel), 1, Fault::Refuse(400, 50035));
    table.open_and_withdraw().await;
    says(&club.discord.post(table.channel, 0, |_| true).await, "withdraws");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_post_whose_answer_was_lost_is_not_repeated_by_the_next_run() {
    let mut club = Club::open().await;
    let table = club.table(Place::Text);
    club.discord.inject(Route::Post(table.channel), usize::MAX, Fault::LoseAnswer);
    table.open_and_withdraw().await;
    club.stop().await;
    assert_eq!(club.discord.posts(table.channel).len(), 1);
    club.discord.mend();
    club.start().await;
    opened_then_withdrawn(&club, &table).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn the_limiters_idle_buckets_are_forgotten_and_its_busy_ones_kept() {
    let club = Club::without_bot().await;
    let http = std::sync::Arc::new(club.api(TOKEN).http());
    let buckets = http.ratelimiter.as_ref().unwrap().routes();
    let (idle, limited) = (club.discord.channel(Place::Text), club.discord.channel(Place::Text));
    let post = |channel: u64| {
        let (http, message) = (http.clone(), CreateMessage::new().content("a"));
        let message = message.allowed_mentions(CreateAllowedMentions::new());
        tokio::spawn(
            async move { ChannelId::new(channel).send_message(&http, message).await.is_ok() },
        )
    };
    club.discord.inject(Route::Post(limited), 1, Fault::Limit(Duration::from_secs(600)));
    let _waiting = post(limited);
    club.discord.tried(Route::Post(limited), 1).await;
    assert!(post(idle).await.unwrap());
    assert_eq!(buckets.read().await.len(), 2);

    // Longer than the stand-in's window.
    tokio::time::sleep(Duration::from_millis(150)).await;
    prune(&http).await;
    assert_eq!(buckets.read().await.len(), 1);
}
