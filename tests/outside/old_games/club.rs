//! The databases made from `club.txt`, one for each stored format since the second.
//!
//! For a new format, run `tests/outside/old_games/freeze target/debug/adjutant N` and add N to
//! [`FORMATS`]. What is expected here follows from the script, and not from a bot's choices.

use sqlx::ConnectOptions;
use sqlx::sqlite::SqliteConnectOptions;

use super::*;

const FORMATS: &[u32] = &[2, 3];

fn clubs() -> impl Iterator<Item = Shell> {
    FORMATS.iter().inspect(|format| println!("format {format}")).map(|&format| thawed(format))
}

/// Each line is accepted, and its answer has those words.
fn hear(shell: &Shell, lines: &[(&str, &str)]) -> Vec<Value> {
    let typed: Vec<_> = lines.iter().map(|(line, _)| *line).collect();
    let answers = shell.accepts(CONSOLE, &typed);
    for (answer, (_, words)) in answers.iter().zip(lines) {
        says(answer, words);
    }
    answers
}

#[test]
fn every_frozen_database_is_tested() {
    let paths = std::fs::read_dir(FOLDER).unwrap().map(|entry| entry.unwrap().path());
    let frozen = paths.filter(|path| path.extension().is_some_and(|it| it == "sqlite"));
    assert_eq!(frozen.count(), 1 + FORMATS.len());
}

#[test]
fn each_game_stands_where_it_was_left_and_plays_on() {
    for shell in clubs() {
        for (channel, turn, waiting, players) in [
            ("sail", 3, json!(["united-provinces"]), "ben"),
            ("blocks", 2, json!(["british"]), "ann ann"),
            ("plain", 4, json!(["french"]), "ann"),
            ("stars", 2, json!(["pilots"]), "dan"),
            ("india", 1, json!(["british", "french"]), "ann ben ann ben"),
            ("map", 2, json!(["austria"]), "ben gus"),
            ("battle-7-2", 1, json!(["british"]), "ben"),
            ("game-11-2", 1, json!(["red", "blue"]), "eve hal"),
        ] {
            let [status, map] = ["/game status", "/map"].map(|it| format!("zoe#{channel}> {it}"));
            let sends: Vec<_> =
                players.split(' ').map(|user| format!("{user}#{channel}> /done")).collect();
            // The league's game has laid out no map.
            let picture = if channel == "game-11-2" { "" } else { ".png" };
            let mut lines = vec![(&*status, ""), (&*map, picture)];
            lines.extend(sends.iter().chain([&status]).map(|line| (&**line, "")));
            let answers = hear(&shell, &lines);
            assert_eq!(
                answers[0]["status"],
                json!({"turn": turn, "over": false, "winner": null, "waiting": waiting}),
                "{channel}"
            );
            let now = &answers[answers.len() - 1]["status"];
            assert!(now["turn"].as_u64() > Some(turn), "{channel}: {now}");
        }
    }
}

#[test]
fn a_servers_settings_files_rolls_careers_and_ratings_are_kept() {
    for shell in clubs() {
        hear(
            &shell,
            &[
                ("ann#bar> /server timezone", "Asia/Tokyo"),
                ("ann#bar> /saved list", "**Bolters** 10d6 3+ then 4+"),
                ("ben#bar> /saved roll name:Morale", "`2d6 + 1`"),
                ("ann#bar> /table show name:weather", "Rain for 1d3 turns"),
                ("ann#bar> /game new scenario:frigate-duel", "A Frigate Duel"),
                ("dan#bar> /career show", "won 0 of 1"),
                // Glicko-2 gives this for a first win between newcomers.
                ("ann#bar> /rating show", "1662"),
                ("hal#bar> /rating show", "0 won, 0 drawn, 1 lost"),
            ],
        );
    }
}

#[test]
fn drafts_tactics_options_and_clocks_are_kept_and_a_game_is_rewound() {
    for shell in clubs() {
        let answers = hear(
            &shell,
            &[
                ("ben#sail> /order", "all: fire rigging"),
                ("ann#sail> /game status", "attack their rear"),
                ("cat#sail> /game status", "beating"),
                ("cat#sail> /gm clock", "Sunday"),
                ("ben#sail> /game log turn:3", "The river is falling"),
                ("ann#plain> /unit name:heudelet", "attack Rearguard"),
                ("dan#stars> /game status", "The Ore Run"),
                ("ann#india> /campaign status", "Sadras: British, the victor"),
                ("cat#sail> /gm rewind entry:1.1 confirm:true", "rewinds"),
                ("ann#sail> /order", "all: attack their rear"),
                ("ann#sail> /done", ""),
                ("ben#sail> /done", "turn 1 of 14"),
                ("ben#sail> /game status", ""),
            ],
        );
        assert_eq!(answers[answers.len() - 1]["status"]["turn"], 2);
    }
}

/// No reply tells the level of a game in play, so it is read from what a turn writes back.
#[tokio::test]
async fn the_bots_level_is_kept() {
    for shell in clubs() {
        hear(&shell, &[("ann#plain> /order heudelet: hold", "hold")]);
        let options = SqliteConnectOptions::new().filename(shell.path("club.db"));
        let sql = "SELECT lower(affairs ->> 'bot_level') FROM games WHERE channel = 'plain'";
        let level = sqlx::query_scalar::<_, String>(sql);
        assert_eq!(level.fetch_one(&mut options.connect().await.unwrap()).await.unwrap(), "hard");
    }
}

#[test]
fn a_map_keeps_its_image_film_cards_letters_and_battles() {
    for shell in clubs() {
        let answers = hear(
            &shell,
            &[
                ("ben#map> /map", ".png"),
                ("ben#map> /watch turn:1", ".gif"),
                ("ben#map> /deck hand", "- Rain\\n- Rain"),
                ("ben#map> /deck list", "5 to draw"),
                ("gus#map> /map", "Spy (France) at E3, hidden"),
                // Eight hexes, at two to a turn.
                ("gus#map> /map", "Letter 1 reaches Austria in turn 6"),
                ("ann#map> /unit name:army", "Jellacic (average, 2 line)"),
                ("ben#battle-7-2> /game resign confirm:true", "the losses of **Battle 2"),
                ("ben#map> /done", ""),
                ("gus#map> /map", "Cross the Inn"),
                ("gus#map> /order deliver 1; done", ""),
                ("ben#map> /map", "Yield Vienna"),
            ],
        );
        for secret in ["Spy", "Yield Vienna"] {
            assert!(!answers[0].to_string().contains(secret), "{}", answers[0]);
        }
        let map = image::open(shell.path(file(&answers[0]))).unwrap().into_rgb8();
        assert!(map.pixels().any(|pixel| pixel.0 == [0, 160, 0]));
    }
}

#[test]
fn a_league_is_played_to_its_end() {
    for shell in clubs() {
        hear(
            &shell,
            &[
                ("eve#cup> /league games all:true", "@fay beats @hal"),
                ("hal#game-11-2> /game resign confirm:true", "#game-11-3"),
                ("eve#game-11-3> /game resign confirm:true", "@fay 4 · @eve 2 · @hal 0"),
            ],
        );
    }
}

#[test]
fn a_finished_game_is_replayed_and_its_export_verifies() {
    for shell in clubs() {
        let answers = hear(
            &shell,
            &[
                ("ann#duel> /game status", "The French resign"),
                ("ann#duel> /game log turn:1", "**(void)** 🎲 @ann `3d6`"),
                ("ann#duel> /game replay", ".gif"),
                ("ann#duel> /game export", ".json"),
            ],
        );
        assert_eq!(answers[0]["status"]["winner"], "british");
        // Rolls of 3 dice and 2, and 2 for initiative on each side of the rewind.
        let verified = shell.text(&format!("verify {}", file(&answers[3])), "");
        assert!(verified.contains("9 draws, of which a rewind made 5 void"), "{verified}");
    }
}
