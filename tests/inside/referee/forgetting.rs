//! Deleting a server, with something of it in every table.

use std::collections::BTreeMap;

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, query_scalar};

use super::*;

/// The tables that name no server, channel or user. Any other must be filled and emptied here.
const NOBODYS: [&str; 6] =
    ["_sqlx_migrations", "sqlite_sequence", "game_ids", "pulse", "interactions", "long_rolls"];

/// Its channels, its user and its secrets all have the server's name in them. No post is delivered.
async fn settle(url: &str, server: &str) {
    let referee = Referee::open(url, Catalogue::built_in().unwrap(), Some(7)).await.unwrap();
    let file = Value::Attachment { name: "a.toml".into(), bytes: campaigns::duel().into_bytes() };
    let upload =
        Command::from_options(&["scenario", "upload"], vec![("file".into(), file)]).unwrap();
    let typed = [
        ("sky", "/game new under-a-black-flag opponent:bot".into()),
        ("sky", careers::ALL_BUT_WON.into()),
        ("sky", "/done".into()),
        ("sky", "/watch".into()),
        ("sea", "/campaign new sadras, providien".into()),
        ("bar", format!("/table add name:Loot rows:1-6 Ducats of {server}")),
        ("bar", "/roll d6 gm:true".into()),
        ("bar", "/server timezone zone:Rome".into()),
        ("bar", format!("/saved add name:Salute to {server} dice:d6 server:true")),
    ];
    let actions =
        typed.map(|(channel, line): (_, String)| (channel, Action::from_id(&line).unwrap()));
    for (channel, action) in actions.into_iter().chain([("hall", upload.into())]) {
        let (user, channel) =
            (UserId::new(format!("ann-{server}")), ChannelId::new(format!("{channel}-{server}")));
        let caller = Caller { user, channel, server: Some(ServerId::new(server)), manages: true };
        let reply = referee.run(Request { caller, interaction: None, action }).await;
        assert!(reply.ok, "{}", reply.message.text);
    }
    play_a_league(&referee, server).await;
    referee.store().probe("INSERT INTO backdrops SELECT max(id), x'00' FROM games").await;
    referee.close().await;
}

async fn play_a_league(referee: &Referee, server: &str) {
    let channel = |name: &str| ChannelId::new(format!("{name}-{server}"));
    let run = async |user: &str, place: &str, line: &str| {
        let (user, server) = (UserId::new(format!("{user}-{server}")), Some(ServerId::new(server)));
        let caller = Caller { user, channel: channel(place), server, manages: false };
        let action = Action::from_id(line).unwrap();
        assert!(referee.run(Request { caller, interaction: None, action }).await.ok, "{line}");
    };
    run("ann", "cup", "/league new title:Cup scenarios:freeform").await;
    run("ann", "cup", "/league join").await;
    run("ben", "cup", "/league join").await;
    run("ann", "cup", "/league start").await;
    let league = referee.store().league_in(&channel("cup")).await.unwrap().unwrap();
    let task = ThreadTask::Pairing { league: league.id, fixture: 0, name: String::new() };
    referee.thread_opened(&league.channel, &task, Some(channel("final"))).await.unwrap();
    run("ben", "final", "/game resign confirm:true").await;
}

/// Every row of every table that is somebody's.
async fn contents(url: &str) -> BTreeMap<String, Vec<String>> {
    let mut db = SqliteConnectOptions::new().filename(url).connect().await.unwrap();
    let sql = "SELECT t.name, group_concat('quote(' || c.name || ')', ' || ')
               FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table' GROUP BY t.name";
    let tables: Vec<(String, String)> = sqlx::query_as(sql).fetch_all(&mut db).await.unwrap();
    let mut contents = BTreeMap::new();
    for (table, row) in tables.into_iter().filter(|(table, _)| !NOBODYS.contains(&table.as_str())) {
        let rows = query_scalar(AssertSqlSafe(format!("SELECT {row} FROM {table} ORDER BY 1")));
        contents.insert(table, rows.fetch_all(&mut db).await.unwrap());
    }
    db.close().await.unwrap();
    contents
}

#[tokio::test]
async fn a_server_is_deleted_from_every_table_and_from_the_file_and_its_neighbour_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.db");
    let (url, server) = (path.to_str().unwrap(), &ServerId::new("carthage"));
    settle(url, "rome").await;
    let alone = contents(url).await;
    settle(url, "carthage").await;
    let both = contents(url).await;
    for (table, rows) in &both {
        assert!(rows.len() > alone[table].len(), "this test puts nothing in {table}");
    }

    let counted = Store::forget(url, server, false).await.unwrap();
    assert!(
        counted.contains(&("games", 3)) && counted.contains(&("secret rolls", 1)),
        "{counted:?}"
    );
    assert!(contents(url).await == both, "counting changed something");
    assert_eq!(Store::forget(url, server, true).await.unwrap(), counted);
    for file in std::fs::read_dir(&folder).unwrap() {
        let bytes = std::fs::read(file.unwrap().path()).unwrap();
        assert!(!bytes.windows(8).any(|word| word == b"carthage"));
    }
    for (table, rows) in contents(url).await {
        assert!(rows == alone[&table], "{table} is not as it was before the server came");
    }
}
