//! The pictures of the real games: how many are posted, and those that are a tap away.

use super::*;

impl Heard {
    fn offers(&self, label: &str) -> bool {
        self.buttons().any(|button| button.label == label)
    }
}

#[tokio::test]
async fn a_turn_is_animated_when_first_asked_for_and_then_kept() {
    let club = Club::with_the_real_games().await;
    let opening = club.ok("ann", "/game new jaguari-creek opponent:bot").await;
    assert!(!opening.offers("Watch the turn"));
    club.refused("ann", "/watch", "no move to watch yet").await;
    let first = club.ok("ann", "/done").await.button("Watch the turn");
    club.ok("ann", "/done").await;
    assert_eq!(club.probe("SELECT '' || count(*) FROM films").await, ["0"]);

    let film = club.ok("zoe", &first).await.says("turn 1").file();
    assert!(film.bytes.starts_with(b"GIF89a") && film.alt.contains(" move"), "{}", film.alt);
    club.probe("UPDATE films SET alt = 'kept'").await;
    let again = club.ok("ann", "/watch turn:1").await.file();
    assert!(again.alt == "kept" && again.bytes == film.bytes);
    assert_ne!(club.ok("ann", "/watch").await.says("turn 2").file().bytes, film.bytes);
    club.refused("ann", "/watch turn:40", "only at turn").await;

    // A turn that is taken back is not shown.
    club.ok("mod", "/gm rewind 2.1 confirm:true").await;
    club.ok("ann", "/watch").await.says("turn 1");
}

#[tokio::test]
async fn every_game_has_a_turn_to_watch_and_it_is_the_same_for_all() {
    for (scenario, opening, moves) in [
        ("vimeiro side:british", "Turns 1", "the march"),
        ("campaign-for-canada side:british", "1775", "from"),
        ("under-a-black-flag", "Round 1", "Anvil 1 flies"),
    ] {
        let club = Club::with_the_real_games().await;
        club.ok("ann", &format!("/game new {scenario} opponent:bot")).await;
        let mut waits = 0;
        while !club.ok("ann", "/done").await.offers("Watch the turn") {
            waits += 1;
            assert!(waits < 8, "{scenario} has nothing to watch");
        }
        let film = club.ok("ann", "/watch").await.file();
        assert!(film.alt.starts_with(opening) && film.alt.contains(moves), "{}", film.alt);
        club.probe("DELETE FROM films").await;
        assert!(club.ok("zoe", "/watch").await.file() == film, "{scenario} shows a secret");
    }
}

#[tokio::test]
async fn the_close_ups_that_are_not_posted_are_a_tap_away() {
    let club = Club::with_the_real_games().await;
    let opening = club.ok("ann", "/game new ushant-1 opponent:bot").await;
    assert_eq!(opening.posts.last().unwrap().files.len(), 1);
    let files = club.ok("zoe", &opening.button("Close-ups")).await.reply.message.files;
    assert!(files.len() > 2 && files[2].alt.contains("close-up II"), "{}", files.len());
}

#[tokio::test]
async fn a_scenario_may_name_its_ships_in_any_script_and_they_take_orders() {
    let club = Club::with_the_real_games().await;
    let names = ["विक्रांत", "สุโขทัย", "عُمان", "Ọ̀ṣun", "거북선"];
    let mut file = include_str!("../../../scenarios/sadras.toml").replacen("sadras", "mine", 1);
    let ships = ["Monmouth", "Burford", "Eagle", "Exeter", "Worcester"];
    for (old, new) in ships.into_iter().zip(names) {
        let counter = format!("name = \"{new}\", counter = \"3w 8 3 / 4w 7 2 / 5\"");
        file = file.replace(&format!("name = \"{old}\""), &counter);
    }
    club.attach("mod", ["scenario", "upload"], "a.toml", file.into()).await.says("is kept");
    club.ok("ann", "/game new mine side:british opponent:bot").await;
    for name in names {
        club.ok("ann", &format!("/order {name}: ahead 1")).await.says(name);
    }
}

#[test]
fn names_with_combining_marks_are_taken_in_the_other_games_too() {
    let files = [
        (include_str!("../../../scenarios/vimeiro.toml"), "Taylor"),
        (include_str!("../../../scenarios/campaign-for-canada.toml"), "Putnam"),
    ];
    let catalogue = Catalogue::built_in().unwrap();
    for (file, old) in files {
        for name in ["विक्रांत", "พระเจ้าตาก", "עוֹז", "صَلاح"]
        {
            let read = catalogue.read_scenario(&file.replace(old, name));
            assert!(read.is_ok(), "{name}: {:?}", read.err());
        }
    }
}
