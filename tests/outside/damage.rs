//! A damaged database, as its host sees it.

use sqlx::{Connection, SqliteConnection};

use crate::shell::Shell;

#[tokio::test]
async fn a_record_that_will_not_parse_is_logged_without_being_quoted_and_the_game_goes_on() {
    let shell = Shell::new();
    shell.text("console --db club.db", "/game new sadras\n");
    let path = shell.path("club.db");
    let mut db = SqliteConnection::connect(path.to_str().unwrap()).await.unwrap();
    sqlx::query(r#"UPDATE games SET affairs = '{"clock": "hush"}'"#)
        .execute(&mut db)
        .await
        .unwrap();
    db.close().await.unwrap();

    let output = shell.run("console --db club.db", "/game status\n");
    let (shown, log) =
        (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap());
    assert!(
        log.contains("game 1: its stored affairs will not parse") && !log.contains("hush"),
        "{log}"
    );
    assert!(shown.contains("Sadras is waiting for players"), "{shown}");
}
