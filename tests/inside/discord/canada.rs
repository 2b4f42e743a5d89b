//! Campaign for Canada, played through Discord from `/game new` to the result.

use super::*;

const CANADA: Game = Game { scenario: "campaign-for-canada", ..BUILT_IN };

async fn my_view(player: &Person, report: &Message) -> Message {
    let view = player.press(report, "My view").answer().await;
    assert_eq!(view.only_for, Some(player.id));
    view
}

/// The answers to an offer of prisoners may follow the cards.
fn highest_card(view: &Message) -> &str {
    view.buttons()
        .into_iter()
        .rfind(|label| label.contains("Action") || label.contains("Supply"))
        .unwrap()
}

/// The highest card on one's private buttons, or else the first move suggested.
async fn take_turn(player: &Person, report: &Message) {
    let sent = if report.content.contains("a card for turn") {
        let view = my_view(player, report).await;
        player.press(&view, highest_card(&view)).answer().await
    } else {
        let suggested = player.suggestions("/order", json!({"text": ""}), "text").await.remove(0);
        player.press(&order(player, &suggested).await, "Send").answer().await
    };
    says(&sent, "Sent");
    assert_eq!(sent.only_for, Some(player.id));
}

#[tokio::test(flavor = "multi_thread")]
async fn two_users_play_the_campaign_to_a_result_across_a_restart() {
    let mut club = Club::playing(CANADA).await;
    let (table, first) = club.battle().await;
    let (british, american) =
        (my_view(&table.ann, &first).await, my_view(&table.ben, &first).await);
    says(&british, "Carleton 2");
    says(&american, "Washington 2");
    assert!(!british.content.contains("Washington") && !american.content.contains("Carleton"));
    has_map(&british);

    let mut reports = vec![first];
    while let Some(report) = reports.last().filter(|report| !is_result(report)).cloned() {
        assert!(reports.len() < 100, "the campaign does not end");
        for player in [&table.ann, &table.ben] {
            if report.pings.contains(&Mention::User(player.id)) {
                take_turn(player, &report).await;
            }
        }
        reports.push(club.report(&table, report.id).await);
        if reports.len() == 5 {
            club.stop().await;
            club.start().await;
        }
    }
    club.stop().await;

    assert!(reports.iter().any(|report| report.content.contains("winter quarters")));
    says(reports.last().unwrap(), "turn 8 of 8");
    reports.iter().for_each(has_map);
    let public = club.discord.public(table.channel);
    assert!(
        public
            .iter()
            .all(|message| message.interaction.is_none() && !message.content.contains("Your hand"))
    );
}

/// All that a person is told by the commands that only look.
async fn looks(person: &Person) -> Vec<(String, Vec<Vec<u8>>)> {
    let mut seen = Vec::new();
    for (command, options) in [
        ("/map", json!({})),
        ("/preview", json!({})),
        ("/help", json!({})),
        ("/game status", json!({})),
        ("/game log", json!({})),
        ("/unit", json!({"name": "Carleton"})),
        ("/order", json!({"text": "carleton: ask"})),
    ] {
        let reply = person.slash(command, options).answer().await;
        let text = format!("{} {:?}", reply.content, reply.buttons());
        seen.push((text, reply.files.into_iter().map(|file| file.bytes).collect()));
    }
    seen.push((
        person.suggestions("/order", json!({"text": ""}), "text").await.join("\n"),
        Vec::new(),
    ));
    seen
}

#[tokio::test(flavor = "multi_thread")]
async fn a_change_to_a_sealed_draft_shows_in_nothing_that_the_opponent_or_an_onlooker_gets() {
    let club = Club::playing(CANADA).await;
    let (table, first) = club.battle().await;
    let onlooker = club.discord.person("Cy", table.channel);
    done(&table.ann).await;
    let before = (looks(&table.ben).await, looks(&onlooker).await);

    let view = my_view(&table.ann, &first).await;
    table.ann.press(&view, highest_card(&view)).answer().await;
    says(&order(&table.ann, "carleton: retreat at 1").await, "Carleton will retreat");
    assert!(before == (looks(&table.ben).await, looks(&onlooker).await));
}
