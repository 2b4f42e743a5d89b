//! `/roll`, `/odds` and a server's tables.

use super::*;

const LOOT: &str = "/table add name:Loot rows:1-3 Nothing; 4-6 1d6 ducats";

impl Club {
    async fn log(&self, user: &str) -> String {
        self.ok(user, "/game log").await.reply.message.text
    }
}

#[tokio::test]
async fn a_roll_in_a_games_channel_is_drawn_from_its_seed_and_logged() {
    let club = Club::new().await.duel().await;
    let index: u64 = club.probe("SELECT draws || '' FROM games").await[0].parse().unwrap();
    let face = Seed::numbered(7, 0).draw(index, 1000) + 1;
    club.ok("zoe", "/roll d1000 luck")
        .await
        .says(&format!("🎲 <@zoe> `1d1000` luck: [{face}] = **{face}**"));
    assert!(club.log("ben").await.contains("<@zoe> `1d1000` luck"));
    club.ok("ann", "/order bid 1 done").await;
    club.ok("ben", "/done").await;
    assert_eq!(
        club.probe("SELECT (count(*) = (SELECT draws FROM games)) || '' FROM draws").await,
        ["1"]
    );
}

#[tokio::test]
async fn a_private_roll_is_logged_for_its_seat_alone_and_a_spectators_not_at_all() {
    let club = Club::new().await.duel().await;
    assert!(club.ok("ben", "/roll d6 ambush private:true").await.posts.is_empty());
    club.ok("zoe", "/roll d6 idle private:true").await;
    assert!(club.log("ben").await.contains("ambush") && !club.log("ann").await.contains("ambush"));
    assert!(club.probe("SELECT text FROM log WHERE text LIKE '%idle%'").await.is_empty());
}

#[tokio::test]
async fn a_roll_that_fails_in_a_game_still_spends_its_dice() {
    let club = Club::new().await.duel().await;
    club.refused("ann", "/roll 1d6/(1d1-1)", "divides by zero").await;
    assert_eq!(
        club.probe("SELECT count(*) || '' FROM draws WHERE purpose = '/roll by ann'").await,
        ["2"]
    );
    assert!(club.log("ben").await.contains("<@ann> made a roll that was void"));
}

#[tokio::test]
async fn a_roll_that_arrives_twice_is_made_once_and_rolls_at_once_share_no_draw() {
    let club = Club::new().await.duel().await;
    let request = |id: u8| Request {
        interaction: Some(InteractionId::new(id)),
        ..club.request("ann", "/roll d6")
    };
    let replies: [Reply; 3] = tokio::join!(
        club.referee.run(request(1)),
        club.referee.run(request(1)),
        club.referee.run(request(2))
    )
    .into();
    assert!(replies.iter().all(|reply| reply.ok));
    assert_eq!(
        club.probe("SELECT count(*) || '' FROM draws WHERE purpose = '/roll by ann'").await,
        ["2"]
    );
}

#[tokio::test]
async fn a_secret_roll_is_for_the_gm_and_its_roller_until_one_reveals_it() {
    let club = Club::new().await.duel().await;
    let heard = club
        .ok("ben", "/roll d6 ambush gm:true")
        .await
        .says("ambush")
        .posts("<@ben> rolled in secret for <@ann>");
    assert!(heard.pings() == ["ann"] && !heard.posts[0].text.contains("ambush"));
    let see = heard.button("See the roll");
    assert!(Action::from_id(&see).unwrap().command.is_private());
    club.refused("zoe", &see, "for the GM and its roller alone").await;
    club.refused("mod", &see, "for the GM and its roller alone").await;
    club.next_door().refused("ann", &see, "no longer kept").await;
    assert!(!club.log("zoe").await.contains("ambush"));
    let reveal = club.ok("ann", &see).await.says(&heard.reply.message.text).button("Reveal to all");
    assert!(!Action::from_id(&reveal).unwrap().command.is_private());
    club.ok("ann", &reveal).await.says("<@ann> reveals");
}

#[tokio::test]
async fn with_no_game_a_secret_roll_is_for_whoever_manages_the_channel() {
    let club = Club::new().await;
    let see = club.ok("ben", "/roll d6 ambush gm:true").await.button("See the roll");
    club.ok("mod", &see).await.says("ambush");
    club.refused("zoe", &see, "alone").await;
    club.in_server(None).refused("mod", "/roll d6 gm:true", "no GM here").await;
}

#[tokio::test]
async fn a_reroll_button_keeps_a_label_that_reads_like_an_option() {
    let club = Club::new().await;
    let options = vec![("dice".to_owned(), Value::Text("d1 # ask the gm:true".into()))];
    let action = Command::from_options(&["roll"], options).unwrap().into();
    let heard = club.act("ann", action).await;
    assert!(
        club.ok("ben", &heard.button("Reroll"))
            .await
            .says("<@ben> `1d1` ask the gm:true")
            .posts
            .is_empty()
    );
}

#[tokio::test]
async fn a_mistyped_option_does_not_make_a_private_roll_public() {
    let club = Club::new().await;
    for line in ["/roll 2d6 privat:true", "/odds 2d6 at-least:8"] {
        club.refused("ann", line, "looks like an option").await;
    }
    club.ok("ann", "/roll 2d6 attack:north at 2:1").await;
}

#[tokio::test]
async fn a_label_that_asks_for_secrecy_rolls_nothing_until_its_roller_chooses() {
    let club = Club::new().await;
    let typed = |line: &str| Action::from(line.parse::<Command>().unwrap());
    let asked = club.act("ann", typed("/roll 2d6 secret")).await.says("Nothing was rolled");
    assert!(!asked.reply.ok && asked.posts.is_empty());
    assert_eq!(asked.button("In private"), "/roll dice:2d6 secret private:true");
    assert_eq!(asked.button("For the GM"), "/roll dice:2d6 secret gm:true");
    assert_eq!(asked.button("In public, with that label"), "/roll dice:2d6 # secret");
    club.act("ann", typed("/roll 3d6e6 in secret")).await.says("Nothing was rolled");
    for line in ["/roll 2d6 secret door", "/roll 2d6 # secret", "/roll 2d6 secret private:true"] {
        club.act("ann", typed(line)).await.says("`2d6` secret");
    }
    // A Reroll button.
    club.ok("ann", "/roll dice:2d6 secret").await.says("`2d6` secret");
    club.ok("ann", "/saved add name:Spot dice:2d6 hidden").await;
    club.refused("ann", "/saved roll spot", "Nothing was rolled").await;
}

#[tokio::test]
async fn a_gms_own_secret_roll_is_for_nobody_else() {
    let club = Club::new().await.duel().await;
    club.ok("ann", "/roll 2d6 gm:true").await.posts("<@ann> rolled in secret.");
}

#[tokio::test]
async fn odds_take_a_target_in_words_and_ask_if_it_could_be_each_dies() {
    let club = Club::new().await;
    let heard = club.ok("ann", "/odds 8 or more on 2d6").await.says("At least 8: **41.67%**");
    assert_eq!(heard.button("Roll it"), "/roll dice:2d6");
    let asked = club.refused("ann", "/odds 2d6 at most 4", "each die, or of the total").await;
    club.ok("ann", &asked.button("(2d6) <= 4")).await.says("passes 16.67%");
    club.ok("ann", &asked.button("2d6<=4")).await.says("0 to 2, mean 1.33");
}

#[tokio::test]
async fn odds_give_a_targets_chance_and_need_no_lock() {
    let club = Club::new().await.duel().await;
    let ticket = club.referee.locks().ticket(&club.channel);
    let _held = ticket.wait().await;
    let heard = club.ok("ann", "/odds 2d6 at_least:8").await.says("At least 8: **41.67%**");
    assert_eq!(heard.button("Roll it"), "/roll dice:2d6");
    club.ok("ann", "/odds 2d6 at_least:12 at_most:2")
        .await
        .says("At most 2 or at least 12: **5.56%**");
    club.refused("ann", "/odds 1000d1000kh500", "would take too long").await;
    club.refused("ann", "/odds 1d1!", "never end").await;
}

#[tokio::test]
async fn a_table_is_added_listed_replaced_downloaded_and_removed() {
    let club = Club::new().await;
    club.ok("mod", LOOT).await.says("`1d6` fits the rows").says("**4–6** 1d6 ducats (50%)");
    club.refused("mod", LOOT, "already has Loot").await;
    club.next_door().ok("zoe", "/table list").await.says("- Loot (1d6, 2 rows)");
    club.refused("mod", "/table replace loot rows:1-2 a; 4-6 b", "Row 2: there is no result for 3")
        .await;
    let old = club.ok("zoe", "/table download lo").await.file();
    let replaced = club.ok("mod", "/table replace loot rows:1-6 @everyone **gold**").await;
    assert_eq!(replaced.reply.message.files[0].bytes, old.bytes);
    club.ok("zoe", "/table roll loot").await.says("→ **@\u{200b}everyone \\*\\*gold\\*\\***");
    club.refused("mod", "/table remove lo", "give its whole name").await;
    assert_eq!(club.ok("mod", "/table remove LOOT").await.reply.message.files[0].name, "loot.csv");
    club.refused("zoe", "/table show loot", "There is no table").await;
}

#[tokio::test]
async fn a_gm_may_add_tables_but_change_only_their_own() {
    let club = Club::new().await;
    club.refused("ann", LOOT, "members who can manage the channel").await;
    club.ok("mod", LOOT).await;
    let club = club.duel().await;
    club.refused("ben", "/table add", "members who can manage the channel").await;
    club.refused("ann", "/table remove loot", "Only <@mod>").await;
    club.ok("ann", "/table add name:Fog rows:1-6 Fog").await;
    club.ok("ann", "/table replace fog rows:1-6 Mist").await;
    club.ok("mod", "/table remove fog").await;
}

#[tokio::test]
async fn no_table_reaches_another_server() {
    let club = Club::new().await;
    club.ok("mod", LOOT).await;
    for away in [club.abroad(), club.in_server(None)] {
        for verb in ["show", "roll", "download", "remove"] {
            assert!(!away.send("mod", &format!("/table {verb} loot")).await.reply.ok, "{verb}");
        }
        away.send("mod", "/table list").await.omits("Loot");
    }
    club.abroad().ok("mod", "/table add name:Raid rows:1-6 Roll on Loot").await;
    club.abroad().send("mod", "/table roll raid").await.says("no table “Loot”");
}

#[tokio::test]
async fn results_lead_through_a_servers_tables() {
    let club = Club::new().await;
    for (name, result) in
        [("Raid", "Roll on Town"), ("Town", "Roll on the Chest table"), ("Chest", "Gold")]
    {
        club.ok("mod", &format!("/table add name:{name} rows:1-6 {result}")).await;
    }
    club.ok("mod", "/table add name:Night raids 2 rows:1-6 Owls").await;
    club.ok("zoe", "/table roll night raid table #2").await.says("Owls");
    club.ok("zoe", "/table roll raid").await.says("↳ Town").says("↳ Chest").says("**Gold**");
}

#[tokio::test]
async fn a_form_takes_pasted_rows_and_hands_back_those_that_it_refuses() {
    let club = Club::new().await;
    let form = club.ok("mod", "/table add name:Fire").await.form();
    let submit = |rows| club.submit("mod", &form, rows);
    let refused = submit("1-3\tMiss\n3-6\tHit").await.says("overlaps");
    assert_eq!(refused.reply.message.files[0].bytes, b"1-3\tMiss\n3-6\tHit");
    submit("1-3\tMiss\n4-6\tHit").await.says("Added");
    assert!(club.ok("mod", "/table replace fire").await.form().text.contains("\n4 to 6,Hit\n"));
    assert!(Action::from_form(&form.id, " ").is_err());
}

#[tokio::test]
async fn a_server_keeps_two_hundred_tables() {
    let club = Club::new().await;
    club.probe(
        "WITH n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 199)
         INSERT INTO server_tables SELECT 'server', i || '', i || '', '', '', 'mod', 0 FROM n",
    )
    .await;
    club.ok("mod", LOOT).await;
    club.refused("mod", "/table add name:More rows:1-6 a", "200 tables at most").await;
}
