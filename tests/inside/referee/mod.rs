//! The referee, with no front end. Most tests play the toy game.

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
mod simulation;
mod storage;
mod substitutes;
mod time_zones;

use adjutant::internals::dice::Seed;
use adjutant::internals::games::Catalogue;
use adjutant::internals::referee::*;
use adjutant::internals::store::Store;

use jiff::SignedDuration;

use crate::toy::catalogue;

const INSTANT: SignedDuration = SignedDuration::from_millis(1);
/// The allowance of [`Club::timed`], and its grace.
const PHASE: SignedDuration = SignedDuration::from_hours(2 * 24 + 1);

/// A channel with a referee in it. Only the user `mod` manages it.
#[derive(Clone)]
struct Club {
    referee: Referee,
    channel: ChannelId,
    server: Option<ServerId>,
}

/// A reply, and the posts that followed it.
struct Heard {
    reply: Reply,
    posts: Vec<Message>,
}

impl Club {
    async fn open(url: &str, games: Catalogue) -> Self {
        Self {
            referee: Referee::open(url, games, Some(7)).await.unwrap(),
            channel: ChannelId::new("club"),
            server: Some(ServerId::new("server")),
        }
    }

    async fn at(url: &str) -> Self {
        Self::open(url, catalogue()).await
    }

    async fn new() -> Self {
        Self::at(Referee::IN_MEMORY).await
    }

    async fn with_the_real_games() -> Self {
        Self::open(Referee::IN_MEMORY, Catalogue::built_in().unwrap()).await
    }

    /// Ann is Red and Ben is Blue.
    async fn duel(self) -> Self {
        self.ok("ann", "/game new duel side:red").await;
        self.ok("ben", "/game join").await;
        self
    }

    /// Ann is Red and Ben is Blue, in a game with no end and 2 days for each phase.
    async fn timed(self) -> Self {
        self.ok("ann", "/game new endless side:red deadline:2 days").await;
        self.ok("ben", "/game join")
            .await
            .posts("**2 days**, and 1 hour of grace")
            .posts(&self.due_in(2 * DAY));
        self
    }

    fn visit(&self, channel: &str) -> Self {
        Self { channel: ChannelId::new(channel), ..self.clone() }
    }

    fn next_door(&self) -> Self {
        self.visit("annex")
    }

    /// A channel of the same id in another server, or in none.
    fn in_server(&self, server: Option<&str>) -> Self {
        Self { server: server.map(ServerId::new), ..self.clone() }
    }

    fn abroad(&self) -> Self {
        self.in_server(Some("elsewhere"))
    }

    fn caller(&self, user: &str) -> Caller {
        Caller {
            user: UserId::new(user),
            channel: self.channel.clone(),
            server: self.server.clone(),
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

    /// Runs a line that may be refused.
    async fn send(&self, user: &str, line: &str) -> Heard {
        self.run(self.request(user, line)).await
    }

    async fn act(&self, user: &str, action: Action) -> Heard {
        self.run(Request { caller: self.caller(user), interaction: None, action }).await
    }

    async fn submit(&self, user: &str, form: &Form, text: &str) -> Heard {
        self.act(user, Action::from_form(&form.id, text).unwrap()).await
    }

    /// Runs a command with a file as its `file:`.
    async fn attach(&self, user: &str, path: [&str; 2], name: &str, bytes: Vec<u8>) -> Heard {
        let file = Value::Attachment { name: name.into(), bytes };
        let command = Command::from_options(&path, vec![("file".into(), file)]).unwrap();
        self.act(user, command.into()).await
    }

    async fn ok(&self, user: &str, line: &str) -> Heard {
        let heard = self.send(user, line).await;
        assert!(heard.reply.ok, "{user}> {line}: {}", heard.reply.message.text);
        heard
    }

    async fn refused(&self, user: &str, line: &str, why: &str) -> Heard {
        let heard = self.send(user, line).await;
        assert!(
            !heard.reply.ok && heard.posts.is_empty(),
            "{user}> {line}: {}",
            heard.reply.message.text
        );
        heard.says(why)
    }

    async fn both_done(&self) -> Heard {
        self.ok("ann", "/done").await;
        self.ok("ben", "/done").await
    }

    fn due_in(&self, length: SignedDuration) -> String {
        format!("Due {}.", show(self.referee.time().now() + length))
    }

    async fn wait(&self, length: SignedDuration) -> Heard {
        self.referee.pass_time(length).await.unwrap();
        Heard { reply: Message::default().into(), posts: self.posts().await }
    }

    async fn quiet_for(&self, length: SignedDuration) {
        assert_eq!(self.wait(length).await.posts, []);
    }

    async fn status(&self) -> Status {
        self.ok("zoe", "/game status").await.reply.status.unwrap()
    }

    async fn draft(&self, user: &str) -> String {
        self.ok(user, "/order").await.form().text
    }

    async fn probe(&self, sql: &'static str) -> Vec<String> {
        self.referee.store().probe(sql).await
    }
}

impl Heard {
    #[track_caller]
    fn says(self, words: &str) -> Self {
        has(&self.reply.message.text, words);
        self
    }

    #[track_caller]
    fn omits(self, words: &str) -> Self {
        let text = &self.reply.message.text;
        assert!(!text.contains(words), "“{words}” is in: {text}");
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

    /// The reply's first file.
    fn file(mut self) -> File {
        self.reply.message.files.remove(0)
    }

    #[track_caller]
    fn form(self) -> Form {
        self.reply.form.expect("a form")
    }

    fn pings(&self) -> Vec<&str> {
        self.posts.iter().flat_map(|post| &post.pings).map(|user| user.0.as_str()).collect()
    }
}

#[track_caller]
fn has(heard: impl AsRef<str>, words: &str) {
    assert!(heard.as_ref().contains(words), "no “{words}” in: {}", heard.as_ref());
}
