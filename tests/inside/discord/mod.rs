//! The real bot, run against the stand-in.

mod aids;
mod bengal;
mod binary;
mod black_flag;
mod campaign;
mod canada;
mod client;
mod delivery;
mod examples;
mod faults;
mod flooding;
mod gateway;
mod interactions;
mod labels;
mod league;
mod long_games;
mod option_kinds;
mod playing;
#[cfg(unix)]
mod process;
mod proxy;
mod sadras;
mod start_up;
mod taps;
mod vimeiro;

use std::process::Output;
use std::time::Duration;

use adjutant::internals::discord::{Api, BotError, RateLimit, Timing, Token, serve, serve_with};
use adjutant::internals::games::Catalogue;
use serde_json::json;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, SqliteConnection};
use tempfile::TempDir;
use tokio::process::Child;
use tokio::sync::oneshot;
use tokio::task::JoinHandle;

use crate::standin::{Discord, Mention, Message, Person, Place, Sent, TOKEN};

/// Quick to retry and slow to give up, so that no test depends on the machine's speed.
const TIMING: Timing = Timing {
    quick: Duration::from_secs(80),
    retry: Duration::from_millis(2),
    between_posts: Duration::ZERO,
    shutdown: Duration::from_secs(80),
    silence: Duration::from_secs(3600),
    commands: AMPLE,
    suggestions: AMPLE,
    prune_after: None,
};

/// A test plays a whole game in seconds.
const AMPLE: RateLimit =
    RateLimit { burst: 1_000_000, every: Duration::from_millis(1), at_once: 1000 };

/// It fixes every game's dice, and stops the referee's time.
const SEED: u64 = 1;

/// What a club plays.
#[derive(Clone, Copy)]
struct Game {
    catalogue: fn() -> Catalogue,
    scenario: &'static str,
    first_side: &'static str,
}

/// The referee's toy game, which has no map to draw. A seat may `bid N` or `hide WORD`.
const TOY: Game = Game { catalogue: crate::toy::catalogue, scenario: "duel", first_side: "red" };

/// Every real game. A table opens Sadras, unless the test names another scenario.
const BUILT_IN: Game = Game {
    catalogue: || Catalogue::built_in().unwrap(),
    scenario: "sadras",
    first_side: "british",
};

/// A server, and the folder that its bot runs in.
struct Club {
    game: Game,
    discord: Discord,
    folder: TempDir,
    running: Option<Running>,
}

struct Running {
    stop: oneshot::Sender<()>,
    invitation: oneshot::Receiver<String>,
    ended: JoinHandle<Result<(), BotError>>,
}

/// A channel, where Ann takes the first side and Ben the other.
struct Table {
    game: Game,
    channel: u64,
    ann: Person,
    ben: Person,
}

impl Club {
    async fn without_bot() -> Self {
        Self {
            game: TOY,
            discord: Discord::start().await,
            folder: tempfile::tempdir().unwrap(),
            running: None,
        }
    }

    async fn open() -> Self {
        Self::playing(TOY).await
    }

    async fn playing(game: Game) -> Self {
        let mut club = Self { game, ..Self::without_bot().await };
        club.start().await;
        club
    }

    fn api(&self, token: &str) -> Api {
        Api::new(self.discord.address().client(), Token::new(token), None, TIMING).unwrap()
    }

    fn database(&self) -> String {
        self.folder.path().join("adjutant.db").to_str().unwrap().to_owned()
    }

    fn launch(&self, api: Api) -> Running {
        let ((stop, stopped), (announce, invitation)) = (oneshot::channel(), oneshot::channel());
        let (database, catalogue) = (self.database(), (self.game.catalogue)());
        let ended = tokio::spawn(async move {
            let stopped = async { stopped.await.unwrap_or(()) };
            serve(api, &database, catalogue, Some(SEED), |text| drop(announce.send(text)), stopped)
                .await
        });
        Running { stop, invitation, ended }
    }

    async fn start(&mut self) {
        self.see_online(self.launch(self.api(TOKEN))).await;
    }

    async fn see_online(&mut self, mut running: Running) {
        tokio::select! {
            () = self.discord.online(true) => self.running = Some(running),
            ended = &mut running.ended => panic!("the bot did not start: {ended:?}"),
        }
    }

    /// Every post that can be delivered has been, by the time that this returns.
    async fn stop(&mut self) {
        let running = self.running.take().unwrap();
        running.stop.send(()).unwrap();
        running.ended.await.unwrap().unwrap();
        self.discord.online(false).await;
    }

    async fn connect(&self) -> SqliteConnection {
        SqliteConnectOptions::new().filename(self.database()).connect().await.unwrap()
    }

    /// Holds up every write until the connection is dropped.
    async fn lock_database(&self) -> SqliteConnection {
        let mut connection = self.connect().await;
        sqlx::query("BEGIN IMMEDIATE").execute(&mut connection).await.unwrap();
        connection
    }

    /// Puts the deadline of a channel's game in the past.
    async fn make_overdue(&self, channel: u64) {
        let sql = "UPDATE games SET wake_at = 1, affairs = json_set(affairs, '$.clock.due_at', 1)
                   WHERE channel = ?";
        let mut connection = self.connect().await;
        sqlx::query(sql).bind(channel.to_string()).execute(&mut connection).await.unwrap();
    }

    fn table(&self, place: Place) -> Table {
        let channel = self.discord.channel(place);
        Table {
            game: self.game,
            channel,
            ann: self.discord.person("Ann", channel),
            ben: self.discord.person("Ben", channel),
        }
    }

    /// A game in a new channel, and its first report.
    async fn battle(&self) -> (Table, Message) {
        let table = self.table(Place::Text);
        let first = self.begin(&table).await;
        (table, first)
    }

    async fn begin(&self, table: &Table) -> Message {
        table.open().answer().await;
        table.ben.slash("/game join", json!({})).answer().await;
        self.report(table, 0).await
    }

    /// The toy game's report with a menu of orders, as earlier versions posted it.
    fn with_old_menu(&self, report: &Message) -> Message {
        let id = report.rows[0]["components"][0]["custom_id"].as_str().unwrap();
        let bid = json!({"label": "bid 2", "value": format!("{id} text:bid 2")});
        let menu = json!({"type": 3, "custom_id": "menu-0", "options": [bid]});
        self.discord.add_row(report, json!({"type": 1, "components": [menu]}))
    }

    async fn report(&self, table: &Table, after: u64) -> Message {
        self.discord.post(table.channel, after, is_report).await
    }

    /// Both players carry on, and each report is added, until there is a result.
    async fn play_out(&self, table: &Table, reports: &mut Vec<Message>, turns: usize) {
        loop {
            let latest = self.report(table, reports.last().unwrap().id).await;
            reports.push(latest.clone());
            if is_result(&latest) {
                return;
            }
            assert!(reports.len() <= turns, "it lasts more than {turns} turns");
            table.ann.press(&latest, "Carry on").answer().await;
            done(&table.ben).await;
        }
    }

    fn reports(&self, table: &Table) -> usize {
        self.discord.posts(table.channel).iter().filter(|post| is_report(post)).count()
    }
}

impl Table {
    fn open(&self) -> Sent {
        self.ann.slash(
            "/game new",
            json!({"scenario": self.game.scenario, "side": self.game.first_side}),
        )
    }

    fn both(&self) -> [Mention; 2] {
        [Mention::User(self.ann.id), Mention::User(self.ben.id)]
    }

    async fn both_send(&self) {
        done(&self.ann).await;
        done(&self.ben).await;
    }
}

fn is_report(post: &Message) -> bool {
    post.buttons().contains(&"Dice")
}

fn is_result(post: &Message) -> bool {
    post.content.contains("**Result.**")
}

fn saying(words: &str) -> impl Fn(&Message) -> bool {
    move |post| post.content.contains(words)
}

/// The answer, or if it was public and a refusal, the private one that takes its place.
async fn final_answer(sent: &Sent) -> Message {
    let answer = sent.answer().await;
    if answer.content == "That did not work." { sent.answer_aside().await } else { answer }
}

/// The output of a child process, once it has exited.
async fn exited(child: Child) -> Output {
    tokio::time::timeout(Duration::from_secs(90), child.wait_with_output()).await.unwrap().unwrap()
}

async fn order(player: &Person, text: &str) -> Message {
    player.slash("/order", json!({"text": text})).answer().await
}

async fn done(player: &Person) -> Message {
    player.slash("/done", json!({})).answer().await
}

/// As the form shows it, in lower case.
async fn draft(player: &Person) -> String {
    player.slash("/order", json!({})).form().await.text().to_lowercase()
}

#[track_caller]
fn says(message: &Message, wanted: &str) {
    assert!(message.content.contains(wanted), "no {wanted:?} in {:?}", message.content);
}

/// It decodes as a PNG that is big enough to read, and says what it shows.
#[track_caller]
fn has_map(message: &Message) {
    let map = message.files.iter().find(|file| file.name.ends_with(".png"));
    let map = map.unwrap_or_else(|| panic!("no map with {:?}", message.content));
    let mut png = png::Decoder::new(std::io::Cursor::new(&map.bytes)).read_info().unwrap();
    let frame = png.next_frame(&mut vec![0; png.output_buffer_size().unwrap()]).unwrap();
    assert!(frame.width >= 400 && frame.height >= 400, "{} by {}", frame.width, frame.height);
    assert!(map.alt.as_ref().is_some_and(|alt| alt.len() > 20), "{:?}", map.alt);
}
