//! The example map campaign, through Discord.

use super::*;

#[tokio::test(flavor = "multi_thread")]
async fn four_players_meet_off_coromandel_fight_in_a_thread_and_get_their_losses_back() {
    let mut club = Club::playing(BUILT_IN).await;
    let home = club.discord.channel(Place::Text);
    let gm = club.discord.person("Gus", home);
    gm.types("/game new scenario:bay-of-bengal").answer().await;
    let seats = ["Hughes", "Coote", "Suffren", "Bussy"];
    let players = seats.map(|name| club.discord.person(name, home));
    for (player, seat) in players.iter().zip(seats) {
        player.types(&format!("/game join side:{seat}")).answer().await;
    }
    has_map(&club.discord.post(home, 0, is_report).await);
    let [hughes, coote, suffren, bussy] = &players;
    says(&hughes.types("/deck hand").answer().await, "Fortunes, in your hand");
    suffren.types("/letter to:Bussy text:Meet me off Madras; bring the army").answer().await;

    order(hughes, "Engage closely; map: move Main Fleet to Coromandel; done").await;
    order(coote, "map: move Bengal to Coromandel; done").await;
    order(suffren, "map: move Escadre to Coromandel; done").await;
    order(bussy, "map: move Escort, Corps to Mid Bay; done").await;
    let view = gm.types("/map").answer().await;
    says(&view, "Bengal Sqn (Coote), Main Fleet (Hughes) and Escadre (Suffren) meet at Coromandel");
    let draft = gm.press(&view, "Accept moves").answer().await;
    says(&draft, "5 plotted moves are accepted");
    order(&gm, "battle Escadre v Main Fleet, Bengal; done").await;

    let thread = club.discord.nth_thread(home, 1).await;
    let mut report = club.discord.post(thread, 0, is_report).await;
    let admirals = [hughes, coote, suffren].map(|player| player.visiting(thread));
    assert!(admirals.iter().all(|it| report.pings.contains(&Mention::User(it.id))));
    says(&bussy.types("/map").answer().await, "Meet me off Madras; bring the army");
    says(&order(hughes, "map: move Main Fleet to Madras").await, "in battle 1");
    club.stop().await;
    club.start().await;
    for turn in 1..=5 {
        for admiral in &admirals {
            order(admiral, if turn == 1 { "all: engage 2; done" } else { "done" }).await;
        }
        report = club.discord.post(thread, report.id, is_report).await;
    }
    admirals[2].types("/game resign confirm:true").answer().await;

    club.discord.post(home, 0, saying("are on the map")).await;
    says(&suffren.types("/map").answer().await, "Escadre, after battle 1.");
    for (player, fleet) in [(suffren, "Escadre"), (hughes, "Main Fleet")] {
        let card = player.types(&format!("/unit name:{fleet}")).answer().await;
        assert!(card.content.contains(" hit") && !card.content.contains("in battle"), "{card:?}");
    }
    says(&order(hughes, "map: move Main Fleet to Madras").await, "Plotted");
    order(&gm, "win British; done").await;
    let result = club.discord.post(home, 0, is_result).await;
    says(&result, "British (Hughes and Coote)");
}
