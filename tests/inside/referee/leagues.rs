//! Leagues, with each game in a thread called `t` and its number.

use adjutant::internals::store::{Fixture, League, Verdict};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

pub const NAMES: [&str; 6] = ["ann", "ben", "cat", "dan", "eve", "fay"];

impl Club {
    fn thread(&self, game: usize) -> Self {
        self.visit(&format!("t{game}"))
    }

    /// Delivers every channel's posts, opening the threads that are asked for. Gives their text.
    async fn deliver(&self) -> String {
        let mut heard = String::new();
        while let Some(channel) = self.referee.channels_due().await.unwrap().first() {
            let post = self.referee.next_post(channel).await.unwrap();
            let Some(Post { id, message, .. }) = post else { continue };
            if let Some(task @ ThreadTask::Pairing { fixture, .. }) = &message.task {
                let thread = self.thread(fixture + 1).channel;
                self.referee.thread_opened(channel, task, Some(thread)).await.unwrap();
            }
            heard += &format!("{}\n", message.text);
            self.referee.post_sent(id).await.unwrap();
        }
        heard
    }

    /// Gives the reply and all that follows from it.
    pub async fn say(&self, user: &str, line: &str) -> String {
        let reply = self.referee.run(self.request(user, line)).await;
        assert!(reply.ok, "{user}> {line}: {}", reply.message.text);
        format!("{}\n{}", reply.message.text, self.deliver().await)
    }

    /// Org runs it, and the first so many of [`NAMES`] are seeded in that order.
    pub async fn league(self, players: usize, terms: &str) -> Self {
        self.say("org", &format!("/league new title:Cup {terms}")).await;
        for name in &NAMES[..players] {
            self.say(name, "/league join").await;
        }
        self.say("org", "/league start").await;
        self
    }

    async fn record(&self) -> League {
        self.referee.store().league_in(&self.channel).await.unwrap().unwrap()
    }

    /// Each game in play, by number, with its players in the order of their sides.
    async fn in_play(&self) -> Vec<(usize, [String; 2])> {
        let league = self.record().await;
        let names = |it: &Fixture| it.players.map(|player| league.entrants[player].user.0.clone());
        let open = (1..).zip(&league.fixtures).filter(|(_, it)| it.is_in_play());
        open.map(|(number, it)| (number, names(it))).collect()
    }

    /// The number of the user's game in play, and their opponent.
    async fn game_of(&self, user: &str) -> (usize, String) {
        let mut games = self.in_play().await.into_iter();
        let (number, pair) = games.find(|(_, pair)| pair.iter().any(|it| it == user)).expect(user);
        (number, pair.into_iter().find(|it| it != user).unwrap())
    }

    pub async fn lose(&self, user: &str) -> String {
        self.thread(self.game_of(user).await.0).say(user, "/game resign confirm:true").await
    }

    async fn draw(&self, user: &str) -> String {
        let (game, other) = self.game_of(user).await;
        self.thread(game).say(user, "/game draw").await;
        self.thread(game).say(&other, "/game draw").await
    }

    /// Plays every game. The earlier name wins, unless the pair is in `upsets`.
    async fn play_out(&self, upsets: &[[&str; 2]]) -> String {
        let mut heard = String::new();
        while let Some((_, mut pair)) = self.in_play().await.pop() {
            pair.sort();
            let is_upset = upsets.iter().any(|it| *it == pair);
            heard += &self.lose(&pair[usize::from(!is_upset)]).await;
        }
        heard
    }

    async fn table(&self) -> String {
        self.say("zoe", "/league table").await.replace(['<', '@', '>'], "")
    }
}

#[tokio::test]
async fn a_game_opens_as_soon_as_both_its_players_are_free() {
    let club = Club::new().await.league(6, "scenarios:duel").await;
    let first = club.in_play().await;
    assert_eq!(first.len(), 3);
    club.lose(&first[0].1[0]).await;
    assert_eq!(club.in_play().await.len(), 2, "those two have only each other");
    club.lose(&first[1].1[0]).await;
    let now = club.in_play().await;
    assert!(now.len() == 3 && now.contains(&first[2]), "nobody waits for the slow game: {now:?}");
}

#[tokio::test]
async fn a_leagues_channel_points_a_player_to_their_game_and_a_stranger_to_the_way_in() {
    let club = Club::new().await.league(2, "scenarios:duel").await;
    club.ok("ann", "/help").await.says("Yours is in <#t1>");
    club.refused("ben", "/o bid 1", "Yours is in <#t1>").await;
    club.refused("zoe", "/game join", "`/league join` enters you").await;
    club.lose("ann").await;
    club.refused("zoe", "/game join", "There is no game in this channel").await;
}

#[tokio::test]
async fn an_odd_number_play_everybody_and_score_nothing_for_a_bye() {
    let club = Club::new().await.league(5, "scenarios:duel, team").await;
    has(club.play_out(&[]).await, "<@ann> wins.");
    has(club.table().await, "**Final standings:** ann 8 · ben 6 · cat 4 · dan 2 · eve 0.");
    club.refused("fay", "/league join", "is over").await;
}

#[tokio::test]
async fn ties_go_by_head_to_head_then_by_whom_one_has_beaten_or_else_are_shared() {
    let club = Club::new().await.league(4, "scenarios:duel").await;
    club.play_out(&[["ann", "ben"], ["ben", "dan"]]).await;
    has(club.table().await, "ben 4 · ann 4 · cat 2 · dan 2. ben wins.");

    // Ann beats Ben, Dan and Fay. Ben beats Cat, Dan and Eve. Cat beats Ann, Eve and Fay. Eve beats
    // Ann, Dan and Fay. Among those four, Ben and Cat have 4 points, and Ann and Eve 2. With Fay on
    // 4 and Dan on 2, TB is 2 × (6 + 6 + 4) for Cat and 2 × (6 + 2 + 6) for Ben.
    let club = Club::new().await.league(6, "scenarios:duel").await;
    club.play_out(&[
        ["ann", "cat"],
        ["ann", "eve"],
        ["ben", "fay"],
        ["cat", "dan"],
        ["dan", "eve"],
        ["dan", "fay"],
    ])
    .await;
    has(club.table().await, "cat 6 · ben 6 · ann 6 · eve 6 · fay 4 · dan 2. cat wins.");

    let club = Club::new().await.league(3, "scenarios:duel").await;
    club.play_out(&[["ann", "cat"]]).await;
    has(club.table().await, "ann, ben and cat share first place");
}

#[tokio::test]
async fn a_dropout_forfeits_what_is_left_and_may_come_back_for_the_unplayed_games() {
    let club = Club::new().await.league(4, "scenarios:duel").await;
    let (game, _) = club.game_of("ann").await;
    club.refused("ben", "/league leave user:@ann", "organiser").await;
    let sure = club.thread(game).ok("ann", "/league leave").await.button("Drop out");
    has(club.thread(game).say("ann", &sure).await, "<@dan> beats <@ann> by forfeit");
    assert!(club.thread(game).status().await.over);
    has(club.table().await, "ben 2 · cat 2 · dan 2 · ann 0");

    club.say("ann", "/league join").await;
    has(club.table().await, "dan 2 · ben 0");
    club.play_out(&[]).await;
    has(club.table().await, "ann 4 · ben 4 · cat 2 · dan 2.");
}

#[tokio::test]
async fn a_late_joiner_plays_everybody() {
    let club = Club::new().await.league(3, "scenarios:duel").await;
    has(club.say("abe", "/league join").await, "late");
    assert_eq!(club.game_of("abe").await.1, "ann", "who had the bye");
    club.play_out(&[]).await;
    has(club.table().await, "abe 6 · ann 4 · ben 2 · cat 0.");
}

#[tokio::test]
async fn a_substitute_takes_the_points_and_the_game_in_play_but_only_by_accepting() {
    let club = Club::new().await.league(3, "scenarios:duel").await;
    club.lose("cat").await;
    let (game, other) = club.game_of("ann").await;
    club.thread(game).say("ann", "/order text:hide banana").await;
    club.refused("ann", "/league replace with:@ben", "already has a place").await;
    club.say("ann", "/league replace with:@abe").await;
    assert_eq!(club.thread(game).draft("ann").await, "hide banana");
    has(club.say("abe", "/league join").await, "takes over");
    assert_eq!(club.thread(game).draft("abe").await, "hide banana");
    club.thread(game).refused("ann", "/done", "no seat").await;
    assert_eq!(club.game_of("abe").await, (game, other));
    club.play_out(&[]).await;
    has(club.table().await, "abe 4 · ben 2 · cat 0.");
}

#[tokio::test]
async fn a_stand_in_plays_for_the_entrant_and_the_bot_for_nobody() {
    let club = Club::new().await.league(2, "scenarios:duel").await;
    club.thread(1).say("ann", "/game leave").await;
    club.thread(1).refused("ben", "/game start bot:true", "no league").await;
    club.thread(1).refused("org", "/gm replace seat:red bot:true", "no league").await;
    club.thread(1).say("zoe", "/game join").await;
    has(club.lose("ben").await, "<@ann> beats <@ben>.");
}

#[tokio::test]
async fn a_silent_player_forfeits_at_the_fourth_deadline_and_after_two_games_is_out() {
    let club = Club::new().await.league(4, "scenarios:endless deadline:10h").await;
    let mut heard = String::new();
    for deadline in 1..=8 {
        for (game, pair) in club.in_play().await {
            if pair.contains(&"ann".into()) {
                let other = pair.iter().find(|it| *it != "ann").unwrap();
                club.thread(game).say(other, "/done").await;
            } else {
                club.thread(game).say(&pair[0], "/game resign confirm:true").await;
            }
        }
        club.referee.pass_time(11 * HOUR).await.unwrap();
        heard += &club.deliver().await;
        let forfeits = heard.matches("so it is a forfeit").count();
        assert_eq!(forfeits, deadline / 4, "{heard}");
    }
    has(&heard, "<@ann> has forfeited 2 games running");
    assert_eq!(heard.matches("beats <@ann> by forfeit").count(), 3);
}

#[tokio::test]
async fn when_both_are_silent_both_forfeit() {
    let club = Club::new().await.league(2, "scenarios:endless").await;
    club.referee.pass_time(7 * DAY).await.unwrap();
    let heard = club.deliver().await;
    has(&heard, "3 deadlines missed running");
    has(&heard, "both forfeit");
    assert!(!heard.contains("take it back"), "{heard}");
    has(club.table().await, "**Final standings:** ann 0 · ben 0");
}

#[tokio::test]
async fn a_result_counts_once_though_the_game_is_rewound_and_its_thread_is_opened_twice() {
    let club = Club::new().await.league(2, "scenarios:duel").await;
    let (league, spare) = (club.record().await.id, ChannelId::new("spare"));
    let task = ThreadTask::Pairing { league, fixture: 0, name: String::new() };
    club.referee.thread_opened(&club.channel, &task, Some(spare)).await.unwrap();
    assert_eq!(club.probe("SELECT channel FROM games").await, ["t1"]);

    let game = club.thread(1);
    game.say("ben", "/order text:bid 9 done").await;
    game.say("ann", "/done").await;
    game.say("org", "/gm rewind entry:1.2 confirm:true").await;
    let interaction = Some(InteractionId::new("1"));
    let resign = Request { interaction, ..game.request("ben", "/game resign confirm:true") };
    for _ in 0..2 {
        assert!(club.referee.run(resign.clone()).await.ok);
        club.probe("UPDATE leagues SET news = news + 1").await;
        club.referee.tick().await.unwrap();
    }
    assert_eq!(club.deliver().await.matches("beats").count(), 1);
    has(club.table().await, "ann 2 · ben 0.");
    has(club.say("ann", "/rating show").await, "In all: 1 won, 0 drawn, 0 lost");
}

#[tokio::test]
async fn a_result_that_the_league_could_not_take_at_once_is_taken_after_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("club.db");
    let club = Club::at(path.to_str().unwrap()).await.league(3, "scenarios:duel").await;
    club.probe(
        "CREATE TRIGGER jam BEFORE UPDATE OF record ON leagues BEGIN SELECT raise(ABORT, 'x'); END",
    )
    .await;
    assert!(!club.lose("cat").await.contains("beats"));
    club.probe("DROP TRIGGER jam").await;
    club.referee.close().await;

    let club = Club::at(path.to_str().unwrap()).await;
    club.referee.tick().await.unwrap();
    has(club.deliver().await, "<@ben> beats <@cat>.");
    assert_eq!(club.in_play().await.len(), 1);
}

#[tokio::test(flavor = "multi_thread")]
async fn games_that_end_together_all_count() {
    let club = Club::new().await.league(6, "scenarios:duel").await;
    for _ in 0..5 {
        let mut ends = tokio::task::JoinSet::new();
        for (game, pair) in club.in_play().await {
            let request =
                club.thread(game).request(pair.iter().max().unwrap(), "/game resign confirm:true");
            let referee = club.referee.clone();
            ends.spawn(async move { referee.run(request).await.ok });
        }
        assert!(ends.join_all().await.into_iter().all(|ok| ok));
        club.deliver().await;
    }
    club.play_out(&[]).await;
    has(club.table().await, "ann 10 · ben 8 · cat 6 · dan 4 · eve 2 · fay 0.");
    assert_eq!(club.probe("SELECT channel FROM games").await.len(), 15);
}

#[tokio::test]
async fn a_correction_changes_the_table_and_the_ratings_even_after_the_end() {
    let club = Club::new().await.league(2, "scenarios:duel").await;
    club.lose("ben").await;
    club.refused("ben", "/league correct game:1 winner:@ben", "your own game").await;
    club.refused("zoe", "/league correct game:1 winner:@ben", "organiser").await;
    club.refused("org", "/league correct game:1 winner:@zoe", "Game 1 is").await;
    club.refused("org", "/league correct game:2 result:draw", "no game 2").await;
    has(club.say("org", "/league correct game:1 winner:@ben reason:Slip").await, "<@ben> wins.");
    has(club.say("ben", "/rating show").await, "**1662**");

    club.say("ben", "/league correct game:1 result:replay").await;
    has(club.say("ben", "/rating show").await, "no rated game");
    club.say("org", "/league correct game:2 result:draw").await;
    assert!(club.thread(2).status().await.over);
    has(club.table().await, "ann 1 · ben 1.");
}

#[tokio::test]
async fn an_organiser_who_plays_cannot_escape_a_loss() {
    let club = Club::new().await;
    club.say("ann", "/league new title:Cup scenarios:duel").await;
    for (user, line) in [("ann", "/league join"), ("ben", "/league join"), ("ann", "/league start")]
    {
        club.say(user, line).await;
    }
    club.refused("ann", "/league correct game:1 winner:@ann", "your own game").await;
    club.refused("ann", "/league correct game:1 result:replay", "your own game").await;
    club.refused("ann", "/league leave user:@ben confirm:true", "You are playing").await;
    club.refused("ann", "/league replace with:@zoe user:@ben", "You are playing").await;
    has(club.thread(1).say("ann", "/gm end confirm:true").await, "do you agree?");
    has(club.thread(1).say("ben", "/game answer agree:true").await, "struck out");
    assert_eq!(club.game_of("ann").await.0, 2, "it is played again");
}

#[tokio::test]
async fn a_freeform_game_counts_by_a_result_that_both_confirm() {
    let club = Club::with_the_real_games().await.league(2, "scenarios:freeform").await;
    let game = club.thread(1);
    assert_eq!(club.record().await.clock.unwrap().allowance, 7 * DAY);
    game.refused("org", "/game result winner:red", "no seat").await;
    game.say("ann", "/game result winner:me").await;
    game.say("ann", "/game answer agree:true").await;
    game.say("ben", "/game answer agree:false").await;
    assert!(!game.status().await.over);
    game.say("ann", "/game result winner:@ben").await;
    has(game.say("ben", "/game result winner:me").await, "<@ben> beats <@ann>.");
    has(club.say("ben", "/rating show").await, "**Freeform**");
}

#[tokio::test]
async fn a_knockout_gives_the_top_seeds_byes_and_replays_a_draw_once() {
    let club = Club::new().await;
    club.say("org", "/league new title:Cup scenarios:duel format:knockout").await;
    for name in &NAMES[..5] {
        club.say(name, "/league join").await;
    }
    has(club.say("org", "/league start").await, "A bye goes to <@ann>, <@ben> and <@cat>.");
    club.refused("fay", "/league join", "draw has been made").await;
    assert_eq!(club.game_of("dan").await.1, "eve");
    assert_eq!(club.game_of("ben").await.1, "cat");
    let sides = async || {
        club.in_play().await.into_iter().find(|it| it.1.contains(&"dan".into())).unwrap().1
    };
    let [first, second] = sides().await;
    club.draw("eve").await;
    assert_eq!(sides().await, [second, first]);
    has(club.draw("eve").await, "semi-final");
    assert_eq!(club.game_of("ann").await.1, "dan");
    club.play_out(&[["ben", "cat"]]).await;
    has(club.table().await, "1. ann · 2. cat · 3. ben · 3. dan · 5. eve. ann wins.");
}

#[tokio::test]
async fn a_knockouts_correction_strikes_out_what_followed_unless_that_was_played() {
    let club = Club::new().await.league(4, "scenarios:duel format:knockout").await;
    club.lose("dan").await;
    club.lose("cat").await;
    has(club.say("org", "/league correct game:1 winner:@dan").await, "Game 3, final");
    assert!(club.thread(3).status().await.over);
    assert_eq!(club.game_of("dan").await, (4, "ben".into()));
    has(club.lose("ben").await, "<@dan> wins.");
    club.refused("org", "/league correct game:1 winner:@ann", "Game 4 followed").await;
}

#[tokio::test]
async fn a_knockout_goes_on_past_dropouts() {
    let club = Club::new().await.league(4, "scenarios:duel format:knockout").await;
    club.lose("dan").await;
    club.say("org", "/league leave user:@ann confirm:true").await;
    has(club.lose("ben").await, "<@cat> wins.");
}

#[tokio::test]
async fn a_ladders_winner_takes_the_losers_rung() {
    let club = Club::new().await.league(5, "scenarios:duel format:ladder").await;
    club.refused("eve", "/league challenge user:@ann", "up to 3 rungs").await;
    club.refused("ben", "/league challenge", "a game to play first").await;
    let challenge = club.ok("eve", "/league challenge").await.button("Challenge ben");
    club.say("eve", &challenge).await;
    assert_eq!(club.game_of("ben").await.1, "ann", "the challenge waits");
    club.lose("ben").await;
    club.lose("ben").await;
    club.lose("cat").await;
    club.say("fay", "/league join").await;
    has(club.table().await, "1. ann · 2. eve · 3. ben · 4. dan · 5. cat · 6. fay");
    club.refused("ann", "/league challenge", "at the top").await;
    has(club.say("org", "/league end confirm:true").await, "<@ann> wins.");
}

#[tokio::test]
async fn a_scenario_that_offers_par_is_played_at_par_unless_the_organiser_says_not() {
    for (terms, at_par) in [
        ("team", true),
        ("team par:true", true),
        ("team options:par", true),
        ("team par:false", false),
        ("duel", false),
        ("duel par:false", false),
    ] {
        let club = Club::new().await;
        let mut heard = club.say("org", &format!("/league new title:Cup scenarios:{terms}")).await;
        assert_eq!(heard.contains("(par)"), at_par, "{heard}");
        for (user, line) in
            [("ann", "/league join"), ("org", "/league join"), ("org", "/league start")]
        {
            heard += &club.say(user, line).await;
        }
        assert_eq!(heard.contains("Options: even odds."), at_par, "{heard}");
        let options = if at_par { r#"["par"]"# } else { "[]" };
        assert_eq!(club.probe("SELECT affairs -> 'variants' FROM games").await, [options]);
    }
}

#[tokio::test]
async fn par_is_claimed_only_for_the_scenarios_that_offer_it() {
    let club = Club::new().await;
    for (terms, why) in [
        ("duel par:true", "None of these scenarios offers par"),
        ("duel options:par", "None of these scenarios offers par"),
        ("team options:par par:false", "Give one of them"),
    ] {
        club.refused("org", &format!("/league new title:Cup scenarios:{terms}"), why).await;
    }
    let opened = club.say("org", "/league new title:Cup scenarios:duel and team par:true").await;
    has(opened, "of Duel and Team (par), run by");
}

/// Any of these may be refused. `WHO` is a player and `N` a game's number.
const UPSETS: [&str; 10] = [
    "/game resign confirm:true",
    "/game resign confirm:true",
    "/league join",
    "/league join",
    "/league leave confirm:true",
    "/league replace with:@WHO",
    "/league challenge user:@WHO",
    "/league correct game:N winner:@WHO",
    "/league correct game:N result:draw",
    "/league correct game:N result:replay",
];

#[tokio::test]
async fn whatever_happens_nobody_has_two_games_and_the_season_can_be_finished() {
    let formats = ["round robin", "knockout", "ladder"];
    for (seed, format) in (0..6).zip(formats.into_iter().cycle()) {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let terms = format!("scenarios:duel format:{format}");
        let club = Club::new().await.league(rng.random_range(3..=5), &terms).await;
        for _ in 0..40 {
            let games = club.record().await.fixtures.len();
            let line =
                UPSETS.choose(&mut rng).unwrap().replace("WHO", NAMES.choose(&mut rng).unwrap());
            let line = line.replace('N', &rng.random_range(1..=games).to_string());
            let user =
                if line.contains("correct") { "org" } else { NAMES.choose(&mut rng).unwrap() };
            let own =
                club.in_play().await.into_iter().find(|(_, pair)| pair.contains(&user.into()));
            let place = own.map_or_else(|| club.clone(), |(game, _)| club.thread(game));
            let reply = club.referee.run(place.request(user, &line)).await;
            assert!(!reply.message.text.contains("nothing was changed"), "{user}> {line}");
            club.deliver().await;

            // Those whom the league says are playing are just those who hold a seat, once each.
            let mut paired: Vec<_> = club.in_play().await.into_iter().flat_map(|it| it.1).collect();
            paired.sort();
            let seated = "SELECT DISTINCT user FROM seats JOIN games ON game = id \
                          WHERE stage = 'playing' ORDER BY user";
            assert_eq!(club.probe(seated).await, paired, "seed {seed}, after {user}> {line}");
        }
        club.play_out(&[]).await;
        assert_eq!(club.record().await.is_over(), format != "ladder", "seed {seed}");
    }
}

#[tokio::test]
async fn what_a_league_cannot_play_is_refused_when_it_is_opened() {
    let club = Club::with_the_real_games().await;
    for (terms, why) in [
        ("under-a-black-flag", "one player against another"),
        ("sadrass", "Did you mean `sadras`"),
        ("sadras options:flying", "no option"),
        ("sadras deadline:20 Jan", "comes round in every phase"),
        (",", "Name from 1 to 20"),
    ] {
        club.refused("org", &format!("/league new title:Cup scenarios:{terms}"), why).await;
    }
    club.say("org", "/league new title:Cup scenarios:sadras").await;
    club.refused("ann", "/league new title:Cup scenarios:sadras", "holds one league").await;
    club.refused("org", "/league start", "two players").await;
}

#[tokio::test]
async fn a_forgotten_person_leaves_no_trace_and_their_league_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("club.db");
    let url = path.to_str().unwrap();
    let club = Club::at(url).await;
    club.say("zenobia", "/league new title:Cup scenarios:duel").await;
    for (user, name) in [("zenobia", "Palmyra"), ("ann", "Ann"), ("ben", "Ben"), ("cat", "Cat")] {
        club.say(user, &format!("/league join nickname:{name}")).await;
    }
    club.say("zenobia", "/league start").await;
    club.lose("ben").await;
    // The round's table and the next threads, with her nickname, stay unsent.
    let resign =
        club.thread(club.game_of("cat").await.0).request("cat", "/game resign confirm:true");
    club.referee.run(resign).await;
    club.referee.close().await;

    let notice = |text| Message::new(text).into_post();
    Store::forget_user(url, &UserId::new("zenobia"), true, notice).await.unwrap();
    for file in std::fs::read_dir(&folder).unwrap() {
        let bytes = std::fs::read(file.unwrap().path()).unwrap();
        assert!(!bytes.windows(7).any(|word| word == b"zenobia" || word == b"Palmyra"));
    }
    let club = Club::at(url).await;
    club.referee.tick().await.unwrap();
    club.deliver().await;
    club.play_out(&[]).await;
    has(club.table().await, "ann 6 · ben 4 · a former member 2 · cat 0.");
    let league = club.record().await;
    assert_eq!(league.organiser.0, "ann");
    assert_eq!(league.fixtures[0].verdict.map(|it| matches!(it, Verdict::Win(_))), Some(true));
    has(club.say("cat", "/rating show").await, "0 won, 0 drawn, 3 lost");
}

#[tokio::test]
async fn a_game_that_is_moved_is_listed_where_it_now_is_and_still_counts() {
    let club = Club::new().await.league(2, "scenarios:duel").await;
    let game = club.record().await.fixtures[0].game.clone().unwrap().0.0;
    club.next_door().say("org", &format!("/gm move game:{game}")).await;
    let listed = club.say("ann", "/league games").await;
    assert!(listed.contains("<#annex>") && !listed.contains("<#t1>"), "{listed}");
    has(club.next_door().say("ben", "/game resign confirm:true").await, "<@ann> beats <@ben>.");
    assert!(club.record().await.fixtures[0].verdict.is_some());
}
