//! `/roll`, `/odds`, `/table` and `/umpire`, wherever they can be used.

use super::*;
use crate::standin::{Route, permission};

const EVERYWHERE: [Place; 4] = [Place::Text, Place::Thread, Place::Dm, Place::Elsewhere];

const COMBAT: &str = "\u{feff}Combat;;\r\n;;\r\nd6 \\ Odds;1:1;2:1\r\n1–3;AR;EX\r\n4+;EX;DE\r\n\
     DE = Defender eliminated;;\r\n";

#[tokio::test(flavor = "multi_thread")]
async fn dice_and_odds_work_in_servers_direct_messages_and_a_users_own_app() {
    let club = Club::open().await;
    for place in EVERYWHERE {
        let Table { ann, .. } = club.table(place);
        let rolled = ann.slash("/roll", json!({"dice": "3D1 – 1 @everyone"})).answer().await;
        says(&rolled, "[1, 1, 1] - 1 = **2**");
        assert!(
            rolled.only_for.is_none()
                && rolled.pings.is_empty()
                && !rolled.mentions.contains(&Mention::Everyone)
        );
        says(&ann.press(&rolled, "Reroll").answer().await, "= **2**");
        let odds = ann.slash("/odds", json!({"dice": "2d6-4", "at_most": -1})).answer().await;
        says(&odds, "At most -1: **8.33%**");
        has_map(&odds);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_private_roll_its_reroll_and_a_slip_are_seen_by_their_user_alone() {
    let club = Club::open().await;
    let Table { ann, channel, .. } = club.table(Place::Text);
    let private = ann.slash("/roll", json!({"dice": "2d6", "private": true})).answer().await;
    assert_eq!(ann.press(&private, "Reroll").answer().await.only_for, Some(ann.id));
    let slip = ann.slash("/roll", json!({"dice": "2d6>=8"})).answer_aside().await;
    says(&slip, "Try `(2d6)>=8`");
    assert!(club.discord.public(channel).iter().all(|message| message.deleted));
}

#[tokio::test(flavor = "multi_thread")]
async fn the_largest_roll_fits_a_message_and_its_reroll_survives_a_restart() {
    let mut club = Club::open().await;
    let Table { ann, ben, .. } = club.table(Place::Text);
    let dice = format!("50x 20d100000 {}", "a long label ".repeat(37));
    let rolled = ann.slash("/roll", json!({"dice": dice})).answer().await;
    assert_eq!(String::from_utf8_lossy(&rolled.files[0].bytes).lines().count(), 51);
    club.stop().await;
    club.start().await;
    says(
        &ben.press(&rolled, "Reroll").answer().await,
        &format!("<@{}> `50x 20d100000` a long label", ben.id),
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_secret_roll_pings_the_gm_who_fetches_it_by_button() {
    let club = Club::open().await;
    let (table, first) = club.battle().await;
    let rolled = table.ben.slash("/roll", json!({"dice": "d20 ambush", "gm": true})).answer().await;
    let post = club.discord.post(table.channel, first.id, saying("in secret")).await;
    assert_eq!(
        (rolled.only_for, &post.pings[..]),
        (Some(table.ben.id), &[Mention::User(table.ann.id)][..])
    );
    let seen = table.ann.press(&post, "See the roll").answer().await;
    assert_eq!((seen.only_for, &seen.content), (Some(table.ann.id), &rolled.content));
    assert!(
        club.discord
            .public(table.channel)
            .iter()
            .all(|message| !message.content.contains("ambush"))
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_manager_uploads_a_table_that_the_server_can_then_use() {
    let club = Club::open().await;
    let Table { ann, ben, .. } = club.table(Place::Text);
    let upload = json!({"file": {"name": "crt.csv", "text": COMBAT}});
    says(
        &ben.slash("/table add", upload.clone()).answer().await,
        "members who can manage the channel",
    );
    says(
        &ann.granted(permission::MANAGE_CHANNELS).slash("/table add", upload).answer().await,
        "2 rows by 2 columns",
    );
    assert_eq!(club.discord.tries(Route::Download), 2);

    assert_eq!(ben.suggestions("/table roll", json!({"name": "mba"}), "name").await, ["Combat"]);
    assert_eq!(
        ben.suggestions("/table roll", json!({"name": "Combat", "column": ""}), "column").await,
        ["1:1", "2:1"]
    );
    assert_eq!(
        ben.suggestions("/table lookup", json!({"name": "Combat", "row": "2"}), "row").await,
        ["2"]
    );
    let rolled = ben
        .slash("/table roll", json!({"name": "Combat", "column": "9:4", "modifier": 3}))
        .answer()
        .await;
    says(&rolled, "**DE** (Defender eliminated)");
    assert!(
        rolled.files[0].alt.as_ref().unwrap().ends_with("Row 4+, column 2:1 is picked out: DE.")
    );
    let download = ben.slash("/table download", json!({"name": "combat"})).answer().await;
    assert!(
        download.files[0].bytes.ends_with(b"4 or more,EX,DE\r\nNote: DE = Defender eliminated\r\n")
    );

    for place in [Place::Dm, Place::Elsewhere] {
        let away = ben.visiting(club.discord.channel(place));
        says(
            &away.slash("/table show", json!({"name": "Combat"})).answer_aside().await,
            "There is no table",
        );
        says(
            &away
                .granted(permission::MANAGE_CHANNELS)
                .slash("/table add", json!({}))
                .answer()
                .await,
            "Only a server",
        );
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_table_is_pasted_and_edited_in_a_form() {
    let club = Club::open().await;
    let ann = club.table(Place::Text).ann.granted(permission::MANAGE_CHANNELS);
    let form = ann.slash("/table add", json!({})).form().await;
    let added = ann.submit(&form, "Weather\n2d6\tResult\n2-6\tRain\n7+\tClear").answer().await;
    says(&added, "**2–6** Rain (41.67%)");
    says(&ann.press(&added, "Roll").answer().await, "Weather: `2d6` rolls");
    let form = ann.slash("/table replace", json!({"name": "Weather"})).form().await;
    says(&ann.submit(&form, &form.text().replace("Rain", "Snow")).answer().await, "**2–6** Snow");
}

#[tokio::test(flavor = "multi_thread")]
async fn the_umpire_and_a_games_tables_work_in_servers_direct_messages_and_a_users_own_app() {
    let club = Club::playing(BUILT_IN).await;
    for place in EVERYWHERE {
        let Table { ann, .. } = club.table(place);
        let shot = ann
            .slash("/umpire broadside", json!({"rate": "3", "range": 5, "dice": "8"}))
            .answer()
            .await;
        says(&shot, "**2 hull hits**\nRate 3 at range 5. Firepower 5.");
        has_map(&shot);
        let names = ann.suggestions("/table roll", json!({"name": "reinf 1"}), "name").await;
        assert_eq!(names, ["Flying Colors: Reinforcements 1"]);
        let rolled =
            ann.slash("/table roll", json!({"name": names[0], "modifier": 9})).answer().await;
        says(&rolled, "↳ Reinforcements 2");
        says(&ann.press(&rolled, "Reroll").answer().await, "Published");
    }
}
