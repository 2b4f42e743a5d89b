//! Types `evening.txt` into the stand-in, a volley at a time.

use std::collections::BTreeMap;
use std::time::Instant;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

const DATABASE_FAILED: &str = "The database failed, so nothing was changed";

/// Who types what, and where.
#[derive(Clone, Copy)]
pub struct Line {
    user: &'static str,
    place: &'static str,
    pub text: &'static str,
}

/// Lines that are typed at once.
pub type Volley = Vec<Line>;

pub fn evening() -> Vec<Volley> {
    let line = |typed: &'static str| {
        let (user, rest) = typed.split_once('#')?;
        let (place, text) = rest.split_once("> ")?;
        Some(Line { user, place, text })
    };
    let lines: Vec<_> = include_str!("evening.txt").lines().collect();
    let lines: Vec<_> = lines.into_iter().filter(|it| !it.starts_with('#')).map(line).collect();
    let volleys = lines.split(Option::is_none).filter(|volley| !volley.is_empty());
    volleys.map(|volley| volley.iter().flatten().copied().collect()).collect()
}

/// What a volley took, with all that followed from it.
#[derive(Clone, Copy)]
pub struct Pace {
    lines: usize,
    requests: usize,
    pub time: Duration,
}

/// A club, part of the way through its script.
pub struct Play {
    pub club: Club,
    pub users: BTreeMap<&'static str, Person>,
    pub channels: BTreeMap<&'static str, u64>,
    script: Vec<Volley>,
    /// The volley in hand.
    pub sent: Vec<(Line, Sent)>,
    /// One for each volley that is finished.
    pub paces: Vec<Pace>,
    pub replies: Vec<String>,
    /// How many lines the database's failure turned away. Each was typed again.
    pub refused: usize,
    pub chance: ChaCha8Rng,
}

impl Play {
    pub fn new(club: Club, script: Vec<Volley>, seed: u64) -> Self {
        let (mut users, mut channels) = (BTreeMap::new(), BTreeMap::new());
        for Line { user, place, .. } in script.concat() {
            users.entry(user).or_insert_with(|| club.discord.person(user, 0));
            let home = place.split('/').next().unwrap();
            channels.entry(home).or_insert_with(|| club.discord.channel(Place::Text));
        }
        let chance = ChaCha8Rng::seed_from_u64(seed);
        let (sent, paces, replies) = Default::default();
        Self { club, users, channels, script, sent, paces, replies, refused: 0, chance }
    }

    /// A channel's threads that have posts. A fault may leave a spare one, which stays empty.
    pub fn threads(&self, home: u64) -> Vec<u64> {
        let discord = &self.club.discord;
        discord.threads(home).into_iter().filter(|&it| !discord.posts(it).is_empty()).collect()
    }

    pub fn spare_threads(&self) -> usize {
        let spare = |&home| self.club.discord.threads(home).len() - self.threads(home).len();
        self.channels.values().map(spare).sum()
    }

    fn channel(&self, place: &str) -> u64 {
        let Some((home, nth)) = place.split_once('/') else { return self.channels[place] };
        self.threads(self.channels[home])[nth.parse::<usize>().unwrap() - 1]
    }

    fn type_in(&self, line: Line) -> (Line, Sent) {
        (line, self.users[line.user].visiting(self.channel(line.place)).types(line.text))
    }

    /// Types the next volley.
    pub fn send(&mut self) {
        self.sent = self.script[self.paces.len()].iter().map(|&line| self.type_in(line)).collect();
    }

    /// Whether a post, a battle's result or a league's news is waiting.
    pub async fn has_work_left(&self) -> bool {
        // A connection that could write would tidy the log of a bot that was killed.
        let options = SqliteConnectOptions::new().filename(self.club.database()).read_only(true);
        let mut db = options.connect().await.unwrap();
        let sql = "SELECT EXISTS (SELECT 1 FROM posts)
                   OR EXISTS (SELECT 1 FROM leagues WHERE news > tended)";
        let waiting = sqlx::query_scalar(sql).fetch_one(&mut db).await.unwrap();
        sqlx::Connection::close(db).await.unwrap();
        waiting
    }

    /// Waits until the volley is answered and the bot has nothing left to do. Gives the answers.
    pub async fn quiet(&self) -> Vec<String> {
        let mut answers = Vec::new();
        for (_, sent) in &self.sent {
            answers.push(final_answer(sent).await.content);
        }
        let (discord, began) = (&self.club.discord, Instant::now());
        while self.has_work_left().await {
            assert!(began.elapsed().as_secs() < 90, "work is stuck after {answers:?}");
            // Most work ends with a request, and the rest is found by looking again.
            let request = discord.tried(Route::Any, discord.tries(Route::Any) + 1);
            tokio::time::timeout(Duration::from_millis(40), request).await.ok();
            tokio::time::sleep(Duration::from_millis(3)).await;
        }
        answers
    }

    /// Sees the volley through.
    pub async fn finish(&mut self) {
        let (began, before) = (Instant::now(), self.club.discord.tries(Route::Any));
        loop {
            let answers = self.quiet().await;
            let Some(failed) = answers.iter().position(|it| it.contains(DATABASE_FAILED)) else {
                self.replies.extend(answers);
                break;
            };
            self.sent[failed] = self.type_in(self.sent[failed].0);
            self.refused += 1;
        }
        self.club.discord.mend();
        let requests = self.club.discord.tries(Route::Any) - before;
        self.paces.push(Pace { lines: self.sent.len(), requests, time: began.elapsed() });
    }

    /// Plays on undisturbed until so many volleys are finished, or the script is.
    pub async fn play_to(&mut self, volleys: usize) {
        while self.paces.len() < volleys.min(self.script.len()) {
            self.send();
            self.finish().await;
        }
    }

    /// Plays the rest, with about so many faults. `strike` is called at a random moment of a
    /// volley's work, and says whether it found any in hand. Gives the number that did.
    pub async fn suffer(
        &mut self,
        paces: &[Pace],
        faults: usize,
        mut strike: impl AsyncFnMut(&mut Self, Pace) -> bool,
    ) -> usize {
        // Most go where one line sets off much: a thread, a game in it, a result taken home.
        let rest: Vec<usize> = (self.paces.len()..paces.len()).collect();
        let weight = |&nth: &usize| (paces[nth].requests / paces[nth].lines).pow(2);
        let mut pick = |_| *rest.choose_weighted(&mut self.chance, weight).unwrap();
        let planned: Vec<usize> = (0..faults).map(&mut pick).collect();
        let mut landed = 0;
        for nth in rest {
            self.send();
            // One that comes too late for its volley goes to the next.
            while landed < planned.iter().filter(|&&it| it <= nth).count()
                && self.random_moment(paces[nth]).await
            {
                landed += usize::from(strike(self, paces[nth]).await);
            }
            self.finish().await;
        }
        landed
    }

    /// Waits until some time after one of the volley's requests. `false` if its work ends first.
    async fn random_moment(&mut self, pace: Pace) -> bool {
        let discord = &self.club.discord;
        let request = discord.tries(Route::Any) + self.chance.random_range(0..pace.requests);
        // A commit follows a request at once, or after a map is drawn.
        let longest = [Duration::from_millis(8), pace.time / pace.requests as u32 * 2];
        let delay = longest.choose(&mut self.chance).unwrap().mul_f64(self.chance.random());
        let moment = async {
            discord.tried(Route::Any, request).await;
            tokio::time::sleep(delay).await;
        };
        tokio::select! {
            () = moment => true,
            _ = self.quiet() => false,
        }
    }

    /// No more to a route than the bot's retries can outlast.
    pub fn trouble_discord(&mut self) {
        let limit = Fault::Limit(Duration::from_millis(10));
        let [busy, broken, down] = [429, 500, 503].map(|status| Fault::Refuse(status, 0));
        let faults = [limit, busy, broken, down, Fault::Cut, Fault::LoseAnswer];
        let posts = Route::Post(self.channel(self.sent[0].0.place));
        self.club.discord.mend();
        for (route, most) in
            [(Route::Callback, 2), (Route::Webhook, 6), (posts, 3), (Route::Thread, 3)]
        {
            for _ in 0..most {
                self.club.discord.inject(route, 1, *faults.choose(&mut self.chance).unwrap());
            }
        }
    }
}
