//! `adjutant forget --user`.

use std::fs;

use adjutant::internals::store::{GameId, Store};
use serde_json::Value;

use crate::shell::{Shell, file};

const CONSOLE: &str = "console --db club.db --out files --seed 1 --json";

/// `HER` is in every place that a person can be, and each thing that she writes has `Hers` in it.
const CLUB: &str = "\
HER#sail> /campaign new campaign:sadras, providien
HER#sail> /game join side:british
HIM#sail> /game join
HER#sail> /campaign journal text:HersJournal
HER#sail> /campaign score user:@HIM points:1 reason:HersScore
HER#sail> /campaign score user:@HER points:1 reason:HersOwnScore
HER#sail> /roll dice:2d6 # HersRoll
HER#sail> /roll dice:d6 # HersSecret gm:true
HIM#sail> /roll dice:d6 # HisSecret gm:true
HER#sail> /gm ruling text:HersRuling
HER#sail> /gm ruling text:HersLongRuling LONG
HER#sail> /gm clock deadline:2 days
HER#sail> /game away until:3 days
HER#sail> /game draw
HER#sail> /order text:HersRefused
HIM#sail> /order text:all: full sail
HER#sail> /table add name:Loot rows:1-6 Ducats
HER#sail> /scenario upload file:duel.toml
HER#sky> /game new scenario:under-a-black-flag opponent:bot
HER#sky> /gm edit change:p1 remove; f1 at 30/87; f2 at 60/87 confirm:true
HER#sky> /done
HIM#free> /game new scenario:freeform
HER#free> /game join side:red
cat#free> /game join
HER#free> /order text:HersOrders; done
cat#free> /order text:CatsOrders; done
HER#free> /order text:HersNote; done
HIM#free> /order text:tell Red: Well done, @HER; done
HER#free> /order text:HersDraft
HER#judge> /game new scenario:freeform
HIM#judge> /game join
cat#judge> /game join
HER#judge> /order text:say HersSpeech; tell Red: HersLetter; done
HER#judge> /gm act seat:red
HER#left> /game new scenario:sadras side:british
HIM#left> /game join
HER#left> /roll dice:d20
HIM#left> /roll dice:d20
HER#left> /game leave
HER#left> /gm end reason:HersReason confirm:true
HIM#lobby> /game new scenario:sadras opponent:@HER
HER#open> /game new scenario:freeform side:red opponent:bot
";

/// Every log and position, which the file holds packed.
#[tokio::main(flavor = "current_thread")]
async fn unpacked(shell: &Shell) -> String {
    let store = Store::open(shell.path("club.db").to_str().unwrap()).await.unwrap();
    let mut texts = Vec::new();
    for game in (1..=10).map(GameId) {
        texts.extend(store.log(game, 0..=u32::MAX).await.unwrap().into_iter().map(|it| it.text));
        for step in 1..=10 {
            texts.extend(store.snapshot(game, step).await.unwrap().map(|it| it.json));
        }
    }
    store.close().await;
    assert!(
        texts.len() > 20 && texts.iter().all(|it| !it.is_empty() && !it.contains("stored text"))
    );
    texts.concat()
}

fn holds(shell: &Shell, words: &str) -> bool {
    let files = fs::read_dir(&shell.0).unwrap().map(|file| file.unwrap().path());
    let mut database =
        files.filter(|path| path.file_name().unwrap().to_string_lossy().starts_with("club.db"));
    database.any(|path| {
        fs::read(path).unwrap().windows(words.len()).any(|bytes| bytes == words.as_bytes())
    }) || unpacked(shell).contains(words)
}

#[track_caller]
fn play(shell: &Shell, lines: &str) -> Vec<Value> {
    let answers = shell.json(CONSOLE, lines);
    for (line, answer) in lines.lines().zip(&answers) {
        assert_eq!(answer["ok"], !line.contains("Refused"), "{line}: {answer}");
    }
    answers
}

fn forget(her: &str, him: &str) -> Shell {
    let (shell, cast) = (Shell::new(), |lines: &str| lines.replace("HER", her).replace("HIM", him));
    shell.write(
        "duel.toml",
        include_str!("../../scenarios/sadras.toml").replace("id = \"sadras\"", "id = \"duel\""),
    );
    play(&shell, &cast(&CLUB.replace("LONG", &"long enough to be packed ".repeat(20))));
    shell.run_unread(CONSOLE, &cast("HER#open> /order text:HersUnsent; done\n"));

    let counted = shell.text(&format!("forget --user {her} --db club.db"), "");
    for what in
        ["careers: 1", "secret rolls: 1", "unsent posts", "campaigns: 1", "Nothing was deleted"]
    {
        assert!(counted.contains(what), "{counted}");
    }
    assert!(holds(&shell, "HersDraft") && holds(&shell, "HersUnsent"));
    assert!(unpacked(&shell).contains("HersLongRuling") && unpacked(&shell).contains("HersNote"));
    shell.text(&format!("forget --user {her} --db club.db --confirm"), "");
    assert!(
        !holds(&shell, "Hers")
            && !holds(&shell, &format!("<@{her}>"))
            && !holds(&shell, &format!("\"{her}\""))
    );
    assert!(
        holds(&shell, "HisSecret")
            && holds(&shell, "CatsOrders")
            && holds(&shell, &format!("/roll by {him}"))
    );
    shell.fails(&format!("forget --user {her} --db club.db"), 1, "holds nothing about the user");

    let answers = play(
        &shell,
        &cast(
            "HIM#left> /game export\nHIM#sail> /order\ndan#sail> /game join\nHIM#sail> /gm \
             ruling text:Mine now\nHIM#sail> /campaign score user:@dan points:1 reason:Welcome\n\
             HIM#sail> /done\ndan#sail> /done\ndan#free> /game join\nHIM#free> /gm rewind \
             entry:1.2 confirm:true\ndan#free> /done\ncat#free> /done\ndan#judge> /game join\n\
             dan#judge> /order text:say I judge now; done\ndan#lobby> /game join\n",
        ),
    );
    assert!(
        answers[0].to_string().contains("deleted a member's data")
            && answers[1].to_string().contains("full sail")
    );
    let export = file(&answers[0]);
    assert!(shell.text(&format!("verify {export}"), "").contains("the seed gives every draw"));
    shell
}

#[test]
fn a_persons_id_and_words_leave_the_file_and_their_games_go_on() {
    for her in ["804419921357176842", "zenobia"] {
        assert!(!holds(&forget(her, "ben"), her));
    }
}

#[test]
fn an_id_is_not_confused_with_one_that_contains_it() {
    assert!(holds(&forget("12", "123"), "<@123>"));
}

#[test]
fn it_takes_a_server_or_a_user_and_not_both() {
    Shell::new().fails("forget", 2, "required");
    Shell::new().fails("forget 1 --user 2", 2, "cannot be used with");
}
