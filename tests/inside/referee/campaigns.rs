//! `/campaign`, `/scenario` and `/game replay`, with the real games.

use super::*;

async fn club() -> Club {
    Club::with_the_real_games().await
}

/// The manual's example.
pub fn duel() -> String {
    let page = include_str!("../../../docs/gms/own-scenarios.md");
    page.split("```toml\n").nth(1).unwrap().split("```").next().unwrap().to_owned()
}

impl Club {
    async fn upload(&self, user: &str, bytes: impl Into<Vec<u8>>) -> Heard {
        self.attach(user, ["scenario", "upload"], "duel.toml", bytes.into()).await
    }
}

fn frames(file: &File) -> usize {
    let mut decoder = gif::DecodeOptions::new().read_info(&file.bytes[..]).unwrap();
    std::iter::from_fn(|| decoder.read_next_frame().unwrap().map(drop)).count()
}

#[tokio::test]
async fn the_manuals_duel_is_uploaded_and_played_to_its_end_and_its_replay_is_posted() {
    let club = club().await;
    let kept = club.upload("mod", duel()).await.says("is kept as `frigate-duel`");
    assert!(kept.reply.message.files[0].bytes.starts_with(b"\x89PNG"));
    club.ok("ann", "/game new frigate side:british opponent:bot").await;
    // The game has its own copy.
    club.ok("mod", "/scenario remove frigate-duel").await;
    club.refused("ann", "/game replay", "Nothing has moved").await;
    let mut steps = 1;
    let last = loop {
        let heard = club.ok("ann", "/order all: engage 1 done").await;
        steps += 1;
        if club.status().await.over {
            break heard;
        }
    };
    let replay = last.posts("from start to finish").posts.pop().unwrap();
    assert_eq!(frames(&replay.files[0]), steps);
}

#[tokio::test]
async fn a_replay_shows_only_public_maps_and_leaves_out_what_was_rewound() {
    let club = club().await;
    club.upload("mod", duel()).await;
    club.ok("ann", "/game new frigate-duel side:british level:easy").await;
    for _ in 0..3 {
        club.ok("ann", "/order hold fire done").await;
    }
    club.ok("ann", "/gm rewind 2.1 confirm:true").await;
    let [own, public] = ["ann", "zoe"].map(|user| club.ok(user, "/game replay"));
    let (own, public) = (own.await.reply.message.files, public.await.reply.message.files);
    assert!(own == public && frames(&own[0]) == 2);
}

#[tokio::test]
async fn every_games_template_can_be_renamed_uploaded_and_opened_however_windows_saves_it() {
    let club = club().await;
    let catalogue = Catalogue::built_in().unwrap();
    let mut firsts: Vec<_> = catalogue.scenarios().collect();
    firsts.dedup_by_key(|scenario| scenario.rules().id());
    for id in firsts.iter().map(|scenario| scenario.briefing().id) {
        let template = club.ok("zoe", &format!("/scenario download {id}")).await.file().bytes;
        club.upload("mod", template.clone()).await.says(&format!("such as my-{id}"));
        let text = String::from_utf8(template).unwrap().replacen(
            &format!("id = \"{id}\""),
            &format!("id = \"my-{id}\""),
            1,
        );
        let utf16 = text
            .replace('\n', "\r\n")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>();
        club.upload("mod", [&[0xff, 0xfe], &utf16[..]].concat()).await.says("is kept");
        let table = club.visit(&id);
        table.ok("ann", &format!("/game new my-{id} opponent:bot")).await.posts("/help");
    }
    let ansi = encoding_rs::WINDOWS_1252
        .encode(&duel().replacen("\"A Frigate Duel\"", "“A Frigate Duel”", 1))
        .0
        .to_vec();
    club.upload("mod", ansi).await.says("**A Frigate Duel** is kept");
    assert!(
        club.ok("zoe", "/scenario download frigate-duel").await.reply.message.files[0].bytes
            == duel().as_bytes()
    );
}

#[tokio::test]
async fn a_mistake_gets_its_line_its_cause_and_a_suggestion() {
    let club = club().await;
    for (right, wrong, cause) in [
        ("turns = 15", "trns = 15", "line 6: unknown field 'trns'; did you mean 'turns'?"),
        ("A4217/4", "A3414/4", "line 21: Cléopâtre would share a hex with Nymphe"),
        ("A4217/4", "B4217/4", "not on this scenario's sheets"),
        ("\"flying-colors\"", "\"chess\"", "line 1: there is no such game"),
        ("year = 1793", &format!("year = {}", "[".repeat(50_000)), "line 4"),
        ("year = 1793", "year = \"1793\"", "expected a whole number"),
        ("nation = \"French\"", "nation = \"GM\"", "a side cannot be called GM"),
        ("turns = 15", &format!("land = [{}]", "\"A1001\",".repeat(30_000)), "at most 40 areas"),
        ("year = 1793", &"#".repeat(300_000), "256 KB at most"),
    ] {
        assert!(!club.upload("mod", duel().replacen(right, wrong, 1)).await.says(cause).reply.ok);
    }
    club.upload("mod", *b"PK\x03\x04\0\0\0\0\0\0\0\0").await.says("not plain text");
    club.ok("zoe", "/scenario list").await.says("no scenarios of its own");
}

#[tokio::test]
async fn a_file_in_a_code_fence_loads_and_its_mistakes_keep_their_lines() {
    let club = club().await;
    for (opening, closing) in
        [("```toml\n", "```\n"), ("Try this:\n```\n", "\n``` Have fun"), ("```", "```")]
    {
        club.upload("mod", format!("{opening}{}{closing}", duel())).await.says("as `frigate-duel`");
    }
    let faulty = duel().replace("turns = 15", "trns = 15").replace("A4217/4", "B4217/4");
    let refused = club.upload("mod", format!("Try this:\n```toml\n{faulty}```")).await;
    refused.says("2 things to mend").says("line 8: unknown field").says("line 23: B4217");
    club.ok("zoe", "/scenario ships search:dutch 74").await.says("Dutch 74, 2 hexes");
}

#[tokio::test]
async fn a_scenario_belongs_to_its_server_and_to_whoever_added_it() {
    let club = club().await;
    club.upload("zoe", duel()).await.says("kept by members who can manage");
    club.ok("gil", "/game new sadras").await;
    club.upload("gil", duel()).await.says("is kept");
    let annex = club.next_door();
    annex.ok("zoe", "/game new sadras").await;
    annex.upload("zoe", duel()).await.says("Only <@gil>");
    annex.refused("zoe", "/scenario remove frigate-duel", "Only <@gil>").await;
    club.visit("far").abroad().refused("ann", "/game new frigate-duel", "no scenario called").await;
}

#[tokio::test]
async fn a_gms_campaign_runs_any_games_in_a_row_and_keeps_standings_and_a_journal() {
    let club = club().await;
    club.ok(
        "gil",
        "/campaign new sadras, providien, freeform title:Winter *league* deadline:2 days \
         options:first-broadside",
    )
    .await;
    club.ok("ann", "/game join british").await;
    club.ok("ben", "/game join french").await;
    club.refused("ann", "/campaign next", "is being played here").await;
    let over = club
        .ok("ben", "/game resign confirm:true")
        .await
        .posts("**Standings:** <@ann> 2 · <@ben> 0");
    club.refused("zoe", &over.button("Next game"), "its players").await;
    // The same sides keep their players and the clock, so it starts at once.
    club.ok("ben", &over.button("Next game"))
        .await
        .posts("Providien, turn 1")
        .posts("+2 firepower")
        .posts("Due <t:");
    club.ok("ann", "/game draw").await;
    club.ok("ben", "/game draw").await.posts("<@ann> 3 · <@ben> 1");

    club.refused(
        "ann",
        "/campaign score user:ann points:5 reason:because",
        "for the campaign's GM",
    )
    .await;
    club.ok("gil", "/campaign score user:ben points:4 reason:best @everyone report")
        .await
        .posts("<@ben> 5 · <@ann> 3");
    club.ok("ann", "/campaign journal text:Robbed.").await;
    let journal = club
        .ok("zoe", "/campaign journal")
        .await
        .says("Sadras: The French resign")
        .says("<@ann> writes: Robbed.");
    journal
        .says("Winter \\*league\\*")
        .says("<@gil> gives <@ben> +4. Reason: best @\u{200b}everyone");

    club.ok("gil", "/campaign next seats:France, Austria").await;
    club.ok("ann", "/game join france").await;
    club.ok("ben", "/game join austria").await;
    club.ok("gil", "/gm end winner:austria confirm:true")
        .await
        .posts("**Final standings:** <@ben> 7 · <@ann> 3. <@ben> wins.");
    club.refused("gil", "/campaign next", "The campaign is over").await;
    club.ok("gil", "/campaign add scenarios:negapatam").await;
    club.ok("zoe", "/campaign status").await.says("4. Negapatam: **next**");
    let sure = club.ok("gil", "/campaign end").await;
    club.ok("gil", &sure.button("End it")).await.posts("ends the campaign");
}

#[tokio::test]
async fn sail_battles_in_a_gms_campaign_carry_their_fleets_over() {
    let club = club().await;
    club.refused("ann", "/campaign new sadras, doggersbank carry:true", "Leave out `carry:`").await;
    club.refused("ann", "/campaign new sadras, providien options:tems", "Did you mean `teams`?")
        .await;
    club.ok(
        "ann",
        "/campaign new sadras, providien and doggersbank carry:true side:british opponent:bot",
    )
    .await
    .posts("1. Sadras → Providien");
    club.ok("ann", "/gm edit change:damage exeter hull 5 confirm:true").await;
    let refit = club.ok("ann", "/order concede done").await.posts("the refit after Sadras");
    club.refused("ann", "/o exeter: roll 2", "`roll 2` is for your whole side").await;
    assert!(refit.buttons().all(|button| button.label != "Three plans"));
    club.ok("ann", "/done").await.posts("Providien, turn 1");
    let status = club
        .ok("zoe", "/campaign status")
        .await
        .says("Exeter (5/0)")
        .says("Sultan")
        .says("French, the victor, 10");
    assert_eq!(status.reply.message.files[0].name, "campaign.png");
}

#[tokio::test]
async fn a_title_may_have_a_comma_and_an_accent_may_be_saved_apart() {
    let file = duel().replace("A Frigate Duel", "Cle\u{301}opa\u{302}tre, alone");
    club().await.upload("mod", file).await.says("Cléopâtre, alone");
}

#[tokio::test]
async fn a_campaign_keeps_its_freeform_seats_for_the_games_that_take_them() {
    let club = club().await;
    club.refused(
        "ann",
        "/campaign new sadras, providien seats:Gaul, Rome",
        "this campaign has none",
    )
    .await;
    club.ok("ann", "/campaign new sadras, freeform side:british opponent:bot seats:Gaul, Rome")
        .await;
    let sure = club.ok("ann", "/game resign").await;
    let resign = sure.reply.message.rows.iter().flat_map(Row::buttons).next().unwrap();
    let next = club.ok("ann", &resign.id).await.button("Next game");
    club.ok("ann", &next).await.posts("Gaul").posts("Rome");
}

#[tokio::test]
async fn each_linked_battle_is_journalled_once_as_it_ends() {
    let club = Club::with_the_real_games().await;
    club.ok("ann", "/campaign new suffren-v-hughes side:french opponent:bot").await;
    for line in ["/o concede; done", "/done", "/o concede; done", "/done"] {
        club.ok("ann", line).await;
    }
    let journal = club.ok("ann", "/campaign journal").await.says("Sadras").says("Providien");
    assert_eq!(journal.reply.message.text.lines().count(), 3, "a heading and two battles");
}
