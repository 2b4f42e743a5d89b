//! What a game takes on disk, and what is kept of it.

use super::*;

const FIGHT: &str = "/order all: engage 3, full sail until contact";

async fn fight(club: &Club, turns: u32) {
    club.ok("ann", "/game new sadras side:british level:easy").await;
    club.ok("ann", FIGHT).await;
    while club.status().await.turn <= turns && !club.status().await.over {
        club.ok("ann", "/done").await;
    }
}

async fn file(club: &Club, line: &str) -> File {
    club.ok("zoe", line).await.file()
}

#[tokio::test]
async fn six_turns_of_sadras_take_no_more_than_60_kb() {
    const IN_USE: &str = "SELECT '' || ((page_count - freelist_count) * page_size)
                          FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
    let club = Club::with_the_real_games().await;
    let bytes = async || club.probe(IN_USE).await[0].parse::<u32>().unwrap();
    let empty = bytes().await;
    for channel in ["a", "b", "c"] {
        fight(&club.visit(channel), 6).await;
    }
    club.probe("DELETE FROM films").await;
    let each = (bytes().await - empty) / 3;
    assert!(each <= 60_000, "{each} bytes");
}

#[tokio::test]
async fn a_packed_log_reads_as_it_was_written_and_its_damage_goes_no_further() {
    let club = Club::with_the_real_games().await;
    fight(&club, 5).await;
    let game = club.referee.store().game(&club.channel, None).await.unwrap().unwrap().0.id;
    let log = async || {
        let entries = club.referee.store().log(game, 0..=99).await.unwrap();
        entries.into_iter().map(|entry| (entry.turn, entry.text)).collect::<Vec<_>>()
    };
    let whole = log().await;
    assert!(whole.iter().all(|(_, text)| !text.is_empty() && !text.contains("stored text")));
    let turn = club
        .probe(
            "UPDATE log SET packed = x'00' WHERE id = (SELECT min(id) FROM log
             WHERE packed IS NOT NULL) RETURNING '' || turn",
        )
        .await;
    let changed: Vec<_> = log().await.into_iter().zip(whole).filter(|(a, b)| a != b).collect();
    assert!(!changed.is_empty());
    for ((at, text), _) in changed {
        assert!(at.to_string() == turn[0] && text.contains("is damaged"), "{at}: {text}");
    }
}

#[tokio::test]
async fn a_replay_is_drawn_once_and_again_only_when_it_would_differ() {
    let club = Club::with_the_real_games().await;
    club.ok("ann", "/game new jaguari-creek level:easy").await;
    club.ok("ann", "/done").await;
    let (first, same) = tokio::join!(file(&club, "/game replay"), file(&club, "/game replay"));
    assert!(first == same);
    assert_eq!(club.probe("UPDATE films SET alt = 'kept' RETURNING '' || id").await, ["1"]);
    assert_eq!(file(&club, "/game replay").await.alt, "kept");

    club.ok("ann", "/done").await;
    assert!(file(&club, "/game replay").await.alt.contains("in 3 maps"));
    club.ok("mod", "/gm rewind 2.1 confirm:true").await;
    assert!(file(&club, "/game replay").await.alt.contains("in 2 maps"));
    club.ok("ann", "/game resign confirm:true").await.posts("from start to finish");
    assert_eq!(club.probe("UPDATE films SET alt = 'posted' RETURNING kind").await, ["whole"]);
    assert_eq!(file(&club, "/game replay").await.alt, "posted");
}

#[tokio::test]
async fn pruning_keeps_the_result_the_export_and_the_last_map_and_spares_games_in_play() {
    const MONTH: SignedDuration = SignedDuration::from_hours(30 * 24);
    const POSITIONS: &str = "SELECT '' || count(*) FROM snapshots GROUP BY game ORDER BY game";
    let club = Club::with_the_real_games().await;
    for club in [&club, &club.next_door()] {
        club.ok("ann", "/game new jaguari-creek level:easy").await;
        club.ok("ann", "/done").await;
        club.ok("ann", "/done").await;
    }
    club.ok("ann", "/game resign confirm:true").await;
    let record = async || {
        (club.status().await, file(&club, "/game export").await, file(&club, "/map").await)
    };
    let (before, in_play) = (record().await, club.probe(POSITIONS).await.remove(1));
    assert_eq!(club.referee.prune(MONTH).await.unwrap(), 0);

    club.probe("UPDATE games SET touched_at = touched_at - 31 * 86400000").await;
    assert_eq!(club.referee.prune(MONTH).await.unwrap(), 1);
    assert_eq!(club.referee.prune(MONTH).await.unwrap(), 0);
    assert_eq!(club.probe(POSITIONS).await, ["1", &in_play]);
    assert!(club.probe("SELECT alt FROM films").await.is_empty());
    assert!(record().await == before);
    for line in ["/game replay", "/watch turn:1"] {
        club.refused("zoe", line, "keeps only its last position").await;
        club.next_door().ok("zoe", line).await;
    }
}
