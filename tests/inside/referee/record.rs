//! Exports, their dice, and luck.

use serde_json::{Value as Json, json};

use super::*;

impl Club {
    async fn export(&self, user: &str) -> Json {
        serde_json::from_slice(&self.ok(user, "/game export").await.reply.message.files[0].bytes)
            .unwrap()
    }
}

fn flaw(export: &Json) -> String {
    Export::verified(&export.to_string(), None).err().unwrap().to_string()
}

#[tokio::test]
async fn a_rewind_past_a_roll_gives_fresh_dice_and_the_export_verifies_unless_altered() {
    let club = Club::new().await.duel().await;
    club.both_done().await;
    club.ok("ann", "/roll d6").await;
    club.ok("mod", "/gm rewind 1.2 confirm:true").await;
    let seed = Seed::numbered(7, 0);
    club.both_done().await.posts(&format!("Seat 0 bid 0 and rolled {}.", seed.draw(3, 10)));
    club.both_done().await;
    club.both_done().await.posts("game is over");

    let export = club.export("zoe").await;
    let verified = Export::verified(&export.to_string(), Some(&seed.hash())).unwrap();
    assert_eq!(verified.draws(), (9, 3), "two dice a turn, and the first two and the d6 are void");

    for nth in 0..9 {
        let mut altered = export.clone();
        altered["draws"][nth]["result"] =
            json!((export["draws"][nth]["result"].as_u64().unwrap() + 1) % 6);
        assert!(flaw(&altered).starts_with(&format!("draw {nth} reads")));
    }
    let other = Seed::numbered(8, 0);
    let mut altered = export.clone();
    altered["seed"] = json!(other.reveal());
    assert!(flaw(&altered).contains("does not have the hash"));
    altered["seed_hash"] = json!(other.hash());
    assert!(flaw(&altered).contains("the seed gives"));
    assert!(Export::verified(&export.to_string(), Some(&other.hash())).is_err());
    for (dropped, why) in [(4, "draw 4 is missing"), (8, "it lists 8 draws")] {
        let mut altered = export.clone();
        altered["draws"].as_array_mut().unwrap().remove(dropped);
        assert!(flaw(&altered).starts_with(why));
    }
    assert!(flaw(&json!({})).contains("not a file from /game export"));
}

#[tokio::test]
async fn an_export_during_play_holds_only_the_callers_view() {
    let club = Club::new().await.duel().await;
    club.ok("ann", "/order hide apple done").await;
    club.ok("ben", "/order hide banana done").await;
    club.ok("ben", "/order hide cherry").await;
    for (user, known) in [("ann", &["apple"][..]), ("ben", &["banana", "cherry"]), ("mod", &[])] {
        let export = club.export(user).await;
        for secret in ["apple", "banana", "cherry", &Seed::numbered(7, 0).reveal()] {
            assert_eq!(
                export.to_string().contains(secret),
                known.contains(&secret),
                "{user}, {secret}"
            );
        }
        assert_eq!((&export["draws"], &export["draws_made"]), (&json!([]), &Json::Null));
        assert!(flaw(&export).contains("still being played"));
    }
}

#[tokio::test]
async fn luck_counts_a_sides_open_dice_the_way_that_it_hoped() {
    let club = Club::new().await.duel().await;
    club.ok("zoe", "/game luck").await.says("**Red**: no dice yet.");
    club.both_done().await;
    club.ok("ann", "/roll 5d6 private:true").await;
    let seed = Seed::numbered(7, 0);
    let score = |worth: u32| format!("scoring {:.0}%", f64::from(worth) * 100.0 / 9.0);
    let text = club.ok("zoe", "/game luck").await.reply.message.text;
    let lines: Vec<_> = text.lines().collect();
    assert!(
        lines[1].starts_with("**Red**: 1 die") && lines[1].contains(&score(seed.draw(0, 10))),
        "{text}"
    );
    assert!(
        lines[2].starts_with("**Blue**: 1 die") && lines[2].contains(&score(9 - seed.draw(1, 10))),
        "{text}"
    );
    club.ok("ann", "/roll 5d6").await;
    club.ok("zoe", "/game luck").await.says("**Red**: 6 dice");
    club.ok("mod", "/gm rewind 1.2 confirm:true").await;
    club.ok("zoe", "/game luck").await.says("**Red**: no dice yet.");
}

#[tokio::test]
async fn an_export_fits_discords_limit_however_long_the_record() {
    let club = Club::new().await.duel().await;
    club.ok("ann", "/gm end confirm:true").await;
    club.probe(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3000)
         INSERT INTO log (game, step, turn, seats, text) SELECT 1, 1, 1, 1, hex(zeroblob(2000)) FROM n",
    )
    .await;

    let file = club.ok("zoe", "/game export").await.says(".json.gz").reply.message.files.remove(0);
    assert!(file.bytes.len() < 10 << 20);
    let json = std::io::read_to_string(flate2::read::GzDecoder::new(&file.bytes[..])).unwrap();
    assert!(json.len() > 12_000_000 && Export::verified(&json, None).is_ok());
}
