//! Map campaigns and boxed games: setting up, letters, cards, a deputy, and battles in threads.

use adjutant::internals::map::{Backdrop, Pixels};

use super::*;

impl Club {
    async fn with_files(&self, user: &str, path: [&str; 2], files: &[(&str, &str, &str)]) -> Heard {
        let file = |&(option, name, text): &(&str, &str, &str)| {
            (option.into(), Value::Attachment { name: name.into(), bytes: text.into() })
        };
        let command = Command::from_options(&path, files.iter().map(file).collect()).unwrap();
        self.act(user, command.into()).await
    }

    /// Opens the thread that these posts ask for, as a front end would.
    async fn open_battle(&self, heard: &Heard, thread: &str) -> Self {
        let task = heard.posts.iter().find_map(|post| post.task.as_ref());
        let Some(task @ ThreadTask::Battle { .. }) = task else { panic!("{:?}", heard.posts) };
        let channel = ChannelId::new(thread);
        self.referee.thread_opened(&self.channel, task, Some(channel.clone())).await.unwrap();
        Self { channel, ..self.clone() }
    }

    /// The number of the latest public entry that has these words.
    async fn entry(&self, words: &str) -> String {
        let sql = "SELECT turn || '.' || number || ' ' || text FROM log
                   WHERE game = 1 AND number AND NOT void ORDER BY id DESC";
        let found = self.probe(sql).await.into_iter().find(|entry| entry.contains(words));
        found.unwrap().split(' ').next().unwrap().into()
    }
}

#[tokio::test]
async fn six_players_with_forty_counters_cost_the_gm_one_file_and_then_a_line_and_a_tap_a_turn() {
    let club = Club::with_the_real_games().await;
    let seats = ["Wellington", "Blucher", "Hill", "Napoleon", "Ney", "Grouchy"];
    club.ok("gus", &format!("/game new freeform seats:{}", seats.join(", "))).await;
    club.ok("gus", "/o grid hex 20x16; team Allies: Wellington, Blucher, Hill; spotting on").await;
    club.ok("gus", "/o team French: Napoleon, Ney, Grouchy; done").await;
    let row = |nth: usize| {
        format!(
            "Unit {nth},{:02}{:02},{},yes,7,2\n",
            nth / 2 + 1,
            2 + nth % 6 / 3 * 12,
            seats[nth % 6]
        )
    };
    let sheet =
        "name,at,owner,hidden,strength,sight\n".to_owned() + &(0..40).map(row).collect::<String>();
    assert_eq!(
        club.with_files("gus", ["gm", "setup"], &[("file", "a.csv", &sheet)])
            .await
            .says("Unit 39")
            .posts,
        []
    );
    club.refused("zoe", "/map", "not started").await;
    for seat in seats {
        club.ok(&seat.to_lowercase(), &format!("/game join {seat}")).await;
    }
    for (nth, seat) in seats.iter().enumerate() {
        let to = if nth < 3 { "08" } else { "09" };
        let plots = (nth..40)
            .step_by(6)
            .map(|it| format!("map: move Unit {it} to {:02}{to}; ", it / 2 + 1));
        club.ok(&seat.to_lowercase(), &format!("/o {}done", plots.collect::<String>())).await;
    }
    club.refused("ney", "/o map: accept", "The GM sees to that").await;
    let view = club.ok("gus", "/map").await;
    club.ok("gus", &view.button("Accept moves and send")).await.posts("orders for turn 2");
    let roster = club.ok("gus", "/unit all").await.reply.message;
    let roster =
        roster.files.first().map_or(roster.text, |it| String::from_utf8(it.bytes.clone()).unwrap());
    assert_eq!(roster.matches("8, hidden").count() + roster.matches("9, hidden").count(), 40);
    club.ok("hill", "/map").await.says("**In sight**: A counter (French) at B9");
    assert!(!club.known_to("hill").await.contains("Unit 3 "));

    let ended = club.ok("gus", "/gm end winner:allies confirm:true").await;
    ended.posts("a win for Wellington, Blucher and Hill");
    let points = club.probe("SELECT user FROM rated_results WHERE points > 0 ORDER BY user").await;
    assert_eq!(points, ["blucher", "hill", "wellington"]);
}

#[tokio::test]
async fn the_replay_shows_hidden_moves_only_once_the_game_is_over() {
    let club = Club::freeform().await;
    club.ok("gus", "/o grid hex 4x4; place Spy at A1 for France hidden; say Dawn; done").await;
    club.ok("gus", "/o move Spy to D4; say Noon; done").await;
    club.refused("ann", "/game replay", "Nothing has moved").await;
    club.ok("gus", "/o win France; done").await.posts("awards the game to France");
    assert!(club.ok("ben", "/game replay").await.reply.message.files[0].alt.contains("in 2 maps"));
}

#[tokio::test]
async fn a_scenario_and_its_spreadsheet_are_uploaded_checked_and_played() {
    let club = Club::with_the_real_games().await;
    let file =
        "game = 'freeform'\nid = 'ulm'\nseats = ['France', 'Austria']\nsetup = 'places Ulm, Linz'";
    let upload = async |sheet| {
        let files = [("file", "ulm.toml", file), ("counters", "ulm.csv", sheet)];
        club.with_files("mod", ["scenario", "upload"], &files).await
    };
    upload("name,at\nMack,Ulmm\nNey,Paris").await.says("row 2 of the counters").says("row 3 of");
    upload("name,at,owner\nMack,Ulm,Austria")
        .await
        .says("kept as `ulm`: 2 players and a GM, 1 counter");
    club.ok("ann", "/game new ulm side:France").await;
    club.ok("ben", "/game join").await;
    club.ok("ann", "/unit mack").await.says("Mack (Austria) at Ulm");
}

#[tokio::test]
async fn a_set_up_made_in_the_lobby_keeps_its_image_and_deck_and_comes_back_as_a_file() {
    let club = Club::with_the_real_games().await;
    club.ok("gus", "/game new freeform").await;
    club.upload_map("gus", Pixels::plain_png(800, 400, [0, 160, 0])).await.says("The map is laid");
    club.ok("gus", "/o grid hex 9x4; fit A1 at 10%, 20% and I4 at 90%, 80%").await;
    club.refused("gus", "/o place Spy at Z9", "A1 to I4").await;
    club.ok("gus", "/deck new name:Events cards:1-55").await;
    club.ok("gus", "/deck deal name:Events count:7").await;
    club.refused("ann", "/deck new name:Mine cards:1-5", "not started").await;
    let file = club.ok("gus", "/gm setup").await.file().bytes;
    let file = String::from_utf8(file).unwrap().replace("deal = 7", "deal = 5");
    club.with_files("gus", ["gm", "setup"], &[("file", "a.toml", &file)])
        .await
        .says("now the set-up");
    club.ok("ann", "/game join").await;
    let map = club.ok("ben", "/game join").await.posts.pop().unwrap().files.remove(0);
    assert!(Backdrop::kept(map.bytes).pixels().unwrap().rgb.contains(&[0, 160, 0]));
    club.ok("ann", "/deck list").await.says("45 to draw");
}

#[tokio::test]
async fn a_letter_or_a_card_leaves_sealed_orders_alone_and_a_rewind_shuffles_afresh() {
    let club = Club::freeform().await;
    club.ok("ann", "/o March; done").await;
    let sent = club.ok("ann", "/letter to:Austria text:Peace?; done").await.says("Peace?; done");
    assert!(sent.pings() == ["ben"] && !format!("{:?}", sent.posts).contains("ann"));
    club.refused("ann", "/letter to:Spain text:A long letter", "A long letter").await;
    club.refused("ann", "/deck new name:Events cards:1-55", "The GM makes").await;
    club.ok("gus", "/deck new name:Events cards:1-55").await.posts("55 cards");
    let mut hands = Vec::new();
    for _ in 0..2 {
        let dealt = club.ok("gus", "/deck deal name:Events count:7").await.posts("deals 7 cards");
        assert!(dealt.pings() == ["ann", "ben"] && dealt.posts[0].files.is_empty());
        hands.push(club.ok("ben", "/deck hand").await.reply.message.text);
        assert!(hands.len() > 1 || club.status().await.waiting == ["austria"], "France is unsent");
        club.ok("gus", &format!("/gm rewind {} confirm:true", club.entry("deals").await)).await;
        club.ok("ben", "/deck hand").await.says("no cards");
    }
    assert!(hands[0].lines().count() == 8 && hands[0] != hands[1]);
}

#[tokio::test]
async fn a_deputy_shares_the_gms_seat_and_can_never_play() {
    let club = Club::freeform().await;
    club.refused("gus", "/gm deputy ann", "has played").await;
    assert_eq!(club.ok("gus", "/gm deputy dee").await.pings(), ["dee"]);
    club.ok("gus", "/o memo The ford is mined; done").await;
    club.both_done().await;
    club.ok("dee", "/map").await.says("The ford is mined");
    club.ok("dee", "/o say Rain; done").await.posts("orders for turn 2");
    club.ok("dee", "/gm ruling Mud").await;
    club.refused("dee", "/gm name dee", "for the GM").await;
    club.ok("gus", "/gm deputy").await.posts("no longer the deputy");
    assert!(!club.known_to("dee").await.contains("ford"));
    club.ok("ben", "/game leave").await;
    club.refused("dee", "/game join", "know its secrets").await;
}

#[tokio::test]
async fn a_battles_losses_count_once_through_a_repeated_post_and_a_rewind() {
    let club = Club::freeform().await;
    let set_up = "/o places Ulm; place Corps at Ulm for France; brigades Corps: Foy (2 line), Reille; \
                  place Army at Ulm for Austria, nation Austrian; brigades Army: Jellacic (3 line); done";
    club.ok("gus", set_up).await;
    let ordered = club.ok("gus", "/o battle Corps v Army; done").await.posts("Battle 1: Ulm");
    let (battle, twin) =
        (club.open_battle(&ordered, "thread").await, club.open_battle(&ordered, "twin").await);
    assert!(club.posts().await[0].text.contains("is fought in <#thread>"));
    twin.refused("ann", "/map", "no game").await;
    battle.ok("zoe", "/game status").await.says("French: <@ann> (to send) · Austrian: <@ben>");

    battle.ok("gus", "/gm edit change:1/Jellacic: broken confirm:true").await;
    battle.ok("ben", "/game resign confirm:true").await;
    let news = club.posts().await;
    assert!(
        news[0].text.contains("Hurt: Jellacic (average, 2 line)")
            && news[1].pings == [UserId::new("gus")]
    );
    let after = "Army (Austria) at Ulm, nation Austrian, 1 brigade\n- Jellacic (average, 2 line)";
    club.ok("ann", "/unit army").await.says(after);

    club.ok("gus", &format!("/gm rewind {} confirm:true", club.entry("is over").await)).await;
    club.ok("ann", "/unit army").await.says(after);
    club.ok("gus", &format!("/gm rewind {} confirm:true", club.entry("opens in").await)).await;
    club.ok("ann", "/unit army").await.says("3 line");
    let again = club.ok("gus", "/done").await;
    assert!(again.posts.iter().all(|post| post.task.is_none()), "it is fought twice");
    club.ok("ann", "/unit army").await.says(after);
}
