//! The referee's promises, held against a toy game.

mod aids;
mod campaigns;
mod careers;
mod clocks;
mod commands;
mod drafts;
mod fairness;
mod finding;
mod forgetting;
mod freeform;
mod getting_in;
mod gm;
mod leagues;
mod map_campaigns;
mod opponent;
mod pictures;
mod ratings;
mod record;
mod safety;
mod saved_rolls;
mod score;
mod seats;
mod storage;
mod substitutes;
mod time_zones;

use adjutant::internals::dice::Seed;
use adjutant::internals::engine::Position;
use adjutant::internals::engine::planner::Level;
use adjutant::internals::engine::playout::Player;
use adjutant::internals::games::Catalogue;
use adjutant::internals::referee::*;
use adjutant::internals::store::Store;

use jiff::SignedDuration;

use crate::toy::catalogue;

const INSTANT: SignedDuration = SignedDuration::from_millis(1);

/// A channel with a referee in it.
#[derive(Clone)]
struct Club {
    referee: Referee,
    channel: ChannelId,
}

/// A reply, and the posts that followed it.
struct Heard {
    reply: Reply,
    posts: Vec<Message>,
}

impl Club {
    async fn at(url: &str) -> Self {
        Self {
            referee: Referee::open(url, catalogue(), Some(7)).await.unwrap(),
            channel: ChannelId::new("club"),
        }
    }

    async fn new() -> Self {
        Self::at(Referee::IN_MEMORY).await
    }

    async fn with_the_real_games() -> Self {
        let referee = Referee::open(Referee::IN_MEMORY, Catalogue::built_in().unwrap(), Some(7))
            .await
            .unwrap();
        Self { referee, channel: ChannelId::new("club") }
    }

    /// Ann is Red and Ben is Blue.
    async fn duel(self) -> Self {
        self.ok("ann", "/game new duel side:red").await;
        self.ok("ben", "/game join").await;
        self
    }

    fn next_door(&self) -> Self {
        Self { channel: ChannelId::new("annex"), ..self.clone() }
    }

    fn caller(&self, user: &str) -> Caller {
        Caller {
            user: UserId::new(user),
            channel: self.channel.clone(),
            server: Some(ServerId::new("server")),
            manages: user == "mod",
        }
    }

    /// A typed line, or a button's id.
    fn request(&self, user: &str, line: &str) -> Request {
        Request {
            caller: self.caller(user),
            interaction: None,
            action: Action::from_id(line).unwrap(),
        }
    }

    async fn posts(&self) -> Vec<Message> {
        let mut posts = Vec::new();
        while let Some(post) = self.referee.next_post(&self.channel).await.unwrap() {
            self.referee.post_sent(post.id).await.unwrap();
            posts.push(post.message);
        }
        posts
    }

    async fn run(&self, request: Request) -> Heard {
        let heard = Heard { reply: self.referee.run(request).await, posts: self.posts().await };
        for button in heard.buttons() {
            assert!(Action::from_id(&button.id).is_ok(), "{} is no command", button.id);
        }
        heard
    }

    async fn ok(&self, user: &str, line: &str) -> Heard {
        let heard = self.run(self.request(user, line)).await;
        assert!(heard.reply.ok, "{user}> {line}: {}", heard.reply.message.text);
        heard
    }

    async fn refused(&self, user: &str, line: &str, why: &str) -> Heard {
        let heard = self.run(self.request(user, line)).await;
        assert!(
            !heard.reply.ok && heard.posts.is_empty(),
            "{user}> {line}: {}",
            heard.reply.message.text
        );
        heard.says(why)
    }

    async fn status(&self) -> Status {
        self.ok("zoe", "/game status").await.reply.status.unwrap()
    }

    async fn draft(&self, user: &str) -> String {
        self.ok(user, "/order").await.reply.form.unwrap().text
    }

    async fn probe(&self, sql: &'static str) -> Vec<String> {
        self.referee.store().probe(sql).await
    }
}

impl Heard {
    #[track_caller]
    fn says(self, words: &str) -> Self {
        assert!(
            self.reply.message.text.contains(words),
            "no “{words}” in: {}",
            self.reply.message.text
        );
        self
    }

    #[track_caller]
    fn posts(self, words: &str) -> Self {
        assert!(
            self.posts.iter().any(|post| post.text.contains(words)),
            "no “{words}” in: {:?}",
            self.posts
        );
        self
    }

    fn buttons(&self) -> impl DoubleEndedIterator<Item = &Button> {
        let messages = [&self.reply.message].into_iter().chain(&self.posts);
        messages.flat_map(|message| &message.rows).flat_map(Row::buttons)
    }

    /// The id of the last button with this label.
    #[track_caller]
    fn button(&self, label: &str) -> String {
        self.buttons().rfind(|button| button.label == label).expect(label).id.clone()
    }

    fn pings(&self) -> Vec<&str> {
        self.posts.iter().flat_map(|post| &post.pings).map(|user| user.0.as_str()).collect()
    }
}

fn simulated(id: &str, games: u32, watch: impl FnMut(&str, &dyn Position)) -> Tally {
    let scenario = &*choose(&catalogue(), &[], id).unwrap().scenario;
    let players = vec![Player::Bot(Level::Easy); 2];
    simulate(&Series { scenario, players, games, seed: 1 }, watch, drop).unwrap()
}

#[test]
fn a_simulation_counts_one_wait_for_seats_that_are_asked_together() {
    let mut reports = 0;
    let tally = simulated("duel", 5, |_, _| reports += 1);
    let wins = [("blue".into(), 5), ("red".into(), 0)].into();
    let (mean_turns, mean_waits) = (3.0, 3.0);
    assert_eq!(
        tally,
        Tally { games: 5, finished: 5, wins, draws: 0, mean_turns, mean_waits, ..Tally::default() }
    );
    assert_eq!(reports, 5, "the opening and four steps, of the first game alone");
}

#[test]
fn a_simulation_gives_up_on_a_game_that_never_ends() {
    let tally = simulated("endless", 1, |_, _| ());
    assert_eq!((tally.games, tally.finished, tally.mean_turns), (1, 0, 0.0));
}

#[tokio::test]
async fn each_kind_of_option_is_completed() {
    let club = Club::new().await.duel().await;
    let complete = async |line: &str, typed: &str, others: &[(&str, &str)]| {
        let others =
            others.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect();
        let TypedLine { spec, options } = split_line(line).unwrap();
        let typing = Typing { spec, option: options[0].0.name.into(), typed: typed.into(), others };
        club.referee
            .complete(club.caller("ann"), typing)
            .await
            .into_iter()
            .map(|choice| choice.value)
            .collect::<Vec<_>>()
    };
    assert_eq!(complete("/game new scenario:", "DU", &[]).await, ["duel"]);
    assert_eq!(complete("/game new side:", "", &[("scenario", "team")]).await, ["red", "blue"]);
    assert_eq!(complete("/unit name:", "pu", &[]).await, ["Purse"]);
    assert_eq!(complete("/rules topic:", "bidd", &[]).await, ["Toy: Bidding"]);
    assert_eq!(complete("/order text:", "hide x; b", &[]).await, ["hide x; bid 10"]);
    assert_eq!(
        complete("/order text:", "bid 1", &[]).await,
        ["bid 1", "bid 10"],
        "what is legal as typed comes first"
    );
}

#[tokio::test]
async fn only_help_and_rules_work_outside_a_server() {
    let club = Club::new().await;
    for (line, works) in [("/help", true), ("/rules higher total", true), ("/game new duel", false)]
    {
        let mut request = club.request("ann", line);
        request.caller.server = None;
        assert_eq!(club.run(request).await.reply.ok, works, "{line}");
    }
}
