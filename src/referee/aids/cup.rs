//! Whose dice a roll uses. In a game's channel they are the game's, and the roll goes into its log.

use std::sync::atomic::Ordering;

use super::{Aid, Errand, Stop, aside};
use crate::dice::{Dice, Hope, Seed, Stake};
use crate::engine::{Audience, LogEntry};
use crate::referee::{Message, outbox};
use crate::store::{Aside, Change, GameRecord, SecretRoll, Stage, UserId};
use crate::text::shorten;

/// The most dice that one roll may draw from a game's.
const MOST_DRAWS_A_ROLL: usize = 2000;
/// The most that a game records of rolls by each seat and by its GM.
const MOST_DRAWS_A_SEAT: u64 = 20_000;
/// The most that it records of all its spectators' rolls together.
const MOST_DRAWS_OF_SPECTATORS: u64 = 5000;

/// Whose allowance of draws the user's rolls come out of, and how large it is.
fn allowance(game: &GameRecord, user: &UserId) -> (String, u64) {
    match game.seat_of(user) {
        Some(record) => (record.seat.name.clone(), MOST_DRAWS_A_SEAT),
        None if game.gm == *user => ("the GM".into(), MOST_DRAWS_A_SEAT),
        None => ("spectators".into(), MOST_DRAWS_OF_SPECTATORS),
    }
}

/// What came of throwing dice: its account in markdown, and whatever else the caller wants back.
pub struct Cast<T> {
    pub text: String,
    pub rest: T,
}

impl Errand {
    /// The channel's game, unless it has ended.
    pub(super) async fn open_game(&self) -> Result<Option<GameRecord>, Stop> {
        if self.caller.server.is_none() {
            return Ok(None);
        }
        let game = self.store().game(&self.caller.channel, None).await?;
        Ok(game.map(|(game, _)| game).filter(|game| game.stage != Stage::Ended))
    }

    /// A spectator's private roll is no business of the game's.
    fn is_for(&self, game: &GameRecord) -> bool {
        let concerned =
            !self.aid.is_private() || self.aid.given.flag("gm") || game.seat_of(&self.caller.user).is_some();
        game.stage == Stage::Playing && concerned
    }

    fn loose_dice(&self) -> Dice {
        let shared = &self.referee.0;
        // Games are numbered up from 0, so these are numbered down.
        let numbered = |run| Seed::numbered(run, u64::MAX - shared.loose_rolls.fetch_add(1, Ordering::Relaxed));
        Dice::new(shared.seed.map_or_else(Seed::random, numbered), 0)
    }

    /// Runs `work` with the dice and a purpose for each draw. The text comes back signed by the roller.
    pub(super) async fn cast<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Dice, &str) -> Result<Cast<T>, Stop> + Send + 'static,
    ) -> Result<Cast<T>, Stop> {
        let for_gm = self.aid.given.flag("gm");
        if for_gm && self.caller.server.is_none() {
            return Err("There is no GM here. Use `private:true` to roll for yourself alone.".into());
        }
        let mut game = self.open_game().await?;
        let recorded = for_gm || game.as_ref().is_some_and(|game| self.is_for(game));
        let _turn = if recorded { Some(self.ticket.wait().await) } else { None };
        if recorded {
            if let Some(interaction) = &self.interaction
                && self.store().has_seen(interaction).await?
            {
                return Err(Stop::Repeated);
            }
            game = self.open_game().await?;
        }
        let gm = game.as_ref().map(|game| game.gm.clone());
        let game = game.filter(|game| recorded && self.is_for(game));
        if let Some(game) = &game {
            let (whose, most) = allowance(game, &self.caller.user);
            if game.affairs.rolled.get(&whose).is_some_and(|drawn| *drawn >= most) {
                return Err(format!(
                    "This game has recorded its limit of {most} dice for {whose}. Roll in another channel."
                )
                .into());
            }
        }
        let mut dice =
            game.as_ref().and_then(|game| Some(Dice::new(game.seed?, game.draws))).unwrap_or_else(|| self.loose_dice());
        let purpose = format!("/{} by {}", self.aid.path.join(" "), self.caller.user);
        let (mut cast, mut draws) = aside(move || Ok((work(&mut dice, &purpose), dice.take_draws()))).await?;
        // That it needed more follows from these draws alone, so the rest stay secret and unspent.
        if game.is_some() && draws.len() > MOST_DRAWS_A_ROLL {
            draws.truncate(MOST_DRAWS_A_ROLL);
            let why = format!(
                "In a game's channel one roll draws {MOST_DRAWS_A_ROLL} dice at most, counting rerolls and explosions, so that one is void. Roll it in another channel."
            );
            cast = Err(why.into());
        }
        let roller = self.caller.user.mention();
        let cast = cast.map(|cast| Cast { text: format!("🎲 {roller} {}", cast.text), ..cast });

        let mut change = Change { server: self.caller.server.clone(), ..Change::default() };
        // Dice that were drawn are spent even if the roll failed, or its refusal would betray the next ones.
        if let Some(mut game) = game.filter(|_| cast.is_ok() || !draws.is_empty()) {
            let text = match &cast {
                Ok(cast) => shorten(&cast.text.replace('\n', " "), 1750),
                Err(_) => format!("🎲 {roller} made a roll that was void."),
            };
            let log = vec![LogEntry { turn: game.turn, audience: self.audience(&game), text }];
            let (whose, _) = allowance(&game, &self.caller.user);
            *game.affairs.rolled.entry(whose).or_default() += draws.len().max(1) as u64;
            if let Some(own) = game.seat_of(&self.caller.user).filter(|_| cast.is_ok() && !self.aid.is_private()) {
                let stake = Stake { side: own.seat.side.id.clone(), hope: Hope::High };
                draws.iter_mut().for_each(|draw| draw.stake = Some(stake.clone()));
            }
            game.draws += draws.len() as u64;
            change.aside = Some(Aside { log, draws });
            change.game = Some(game);
        }
        if let (Ok(cast), true) = (&cast, for_gm) {
            let key = format!("{:016x}", rand::random::<u64>());
            let whom = gm.as_ref().map_or("whoever manages this channel".to_owned(), |gm| gm.mention());
            let see = Aid::at(&["roll"]).with("dice", &format!("{}{key}", super::roll::SECRET)).private();
            let post = Message::new(format!("🎲 {roller} rolled in secret for {whom}."))
                .with_buttons(see.button("See the roll"));
            change.posts.push(outbox::to_body(
                post.pinging(gm.iter().filter(|gm| **gm != self.caller.user).cloned().collect()),
            ));
            change.secret_roll =
                Some(SecretRoll { key, roller: self.caller.user.clone(), gm, text: cast.text.clone() });
        }
        if change.game.is_some() || change.secret_roll.is_some() {
            self.store().commit(&self.caller.channel, self.interaction.as_ref(), &change).await?;
        }
        if !change.posts.is_empty() {
            self.referee.0.posts_added.notify_one();
        }
        cast
    }

    fn audience(&self, game: &GameRecord) -> Audience {
        if !self.aid.is_private() {
            return Audience::All;
        }
        let told = [Some(&self.caller.user), self.aid.given.flag("gm").then_some(&game.gm)];
        Audience::only(told.into_iter().flatten().filter_map(|user| game.seat_of(user)).map(|record| record.seat.id))
    }
}
