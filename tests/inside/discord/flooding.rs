//! One user who sends too much.

use super::*;

impl Club {
    /// With the real rate limits, except that nothing is earned back within a test.
    async fn rate_limited() -> Self {
        let mut club = Self::without_bot().await;
        let (mut api, real, every) =
            (club.api(TOKEN), Timing::default(), Duration::from_secs(3600));
        api.timing.commands = RateLimit { every, ..real.commands };
        api.timing.suggestions = RateLimit { every, ..real.suggestions };
        club.see_online(club.launch(api)).await;
        club
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_flood_is_refused_in_private_and_spares_an_open_form_and_everybody_else() {
    let club = Club::rate_limited().await;
    let (Table { ann, ben, .. }, report) = club.battle().await;
    // Opening the game was her first command, and the form is her thirtieth.
    for _ in 2..30 {
        says(&order(&ann, "bid 1").await, "Draft");
    }
    let form = ann.press(&report, "Orders").form().await;
    for sent in [ann.slash("/roll", json!({"dice": "d6"})), ann.press(&report, "Carry on")] {
        let refusal = sent.answer().await;
        says(&refusal, "too fast, so nothing was done");
        assert_eq!(refusal.only_for, Some(ann.id));
    }
    says(&ann.submit(&form, "bid 7").answer().await, "Plan: [bid 7]");
    says(&ann.submit(&form, "bid 8").answer().await, "too fast");
    says(&done(&ben).await, &format!("Waiting for <@{}>", ann.id));

    for keystroke in 1..=61 {
        assert_eq!(
            ann.suggestions("/order", json!({"text": "b"}), "text").await.is_empty(),
            keystroke > 60
        );
    }
    assert!(!ben.suggestions("/order", json!({"text": "b"}), "text").await.is_empty());
}

#[tokio::test(flavor = "multi_thread")]
async fn nobody_queues_behind_more_than_five_of_one_users_commands() {
    let club = Club::rate_limited().await;
    let (Table { ann, ben, .. }, _) = club.battle().await;
    let lock = club.lock_database().await;
    let flood = [(); 8].map(|()| ann.slash("/order", json!({"text": "bid 1"})));
    for sent in &flood {
        sent.acknowledged().await;
    }
    let other = ben.slash("/order", json!({"text": "bid 2"}));
    other.acknowledged().await;
    let (refused, queued): (Vec<_>, Vec<_>) = flood.iter().partition(|sent| sent.is_answered());
    drop(lock);

    assert_eq!((queued.len(), refused.len()), (5, 3));
    says(&refused[0].answer().await, "still working");
    says(&other.answer().await, "Plan: [bid 2]");
    for sent in queued {
        sent.answer().await;
    }
    assert_eq!(draft(&ann).await.lines().count(), 5);
}
