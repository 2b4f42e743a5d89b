//! `/roll` and `/odds`.

use sha2::{Digest, Sha256};
use tokio::sync::{Semaphore, SemaphorePermit};

use crate::dice::{DiceError, Question, Rolls, Target};
use crate::figures::draw_odds;
use crate::referee::command::Spec;
use crate::referee::play::rolls::{RollOutput, SECRET, Shown, throw};
use crate::referee::prelude::*;
use crate::store::SecretRoll;

/// In place of dice, a button names a roll that is too long for it by this and a key.
const LONG: &str = "saved-";
/// It leaves room in a message for the roller's name and for the log's numbering.
const ROOM: usize = 1700;
const MOST_CHARTS: usize = 4;
const TOTAL: Kind = number(-1_000_000_000, 1_000_000_000);

/// Refuses dice whose label holds what was meant as an option, as in `2d6 privat:true`.
pub fn check_label(dice: &str, spec: &Spec) -> Result<()> {
    let unmarked = dice.split('#').next().unwrap_or_default().to_lowercase();
    let mut pairs = unmarked.split_whitespace().filter_map(|word| word.split_once(':'));
    let is_target = |name: &str| name.starts_with("at") && name.ends_with("st");
    if pairs.any(|(name, value)| ["true", "yes"].contains(&value) || is_target(name)) {
        let usage = spec.usage();
        refuse!("That label looks like an option. Use `{usage}`, or put `#` before a label.");
    }
    Ok(())
}

command! {
    RollCommand ["roll"] "Roll dice" {
        dice: String = Kind::Text(500), "Like 2d6+1 attack, 4d6kh3, 6d6>=5, 3x d10z";
        private: bool = FLAG, PRIVATE;
        gm: bool = FLAG, "Only you and the GM see it";
    }
    scope: Standalone, access: anyone, private: |args| args.shown() != Shown::Publicly,
    loads: Meant, run: WritesIf(|cx, args| args.shown().is_recorded(cx), roll),
}

impl RollCommand {
    pub fn shown(&self) -> Shown {
        if self.gm { Shown::ToGm } else { Shown::unless(self.private) }
    }
}

/// What `dice:` stands for.
pub enum Meant {
    Dice(String),
    Secret(SecretRoll),
}

impl Load<RollCommand> for Meant {
    async fn load(store: &Store, cx: &Context, args: &RollCommand) -> Result<Self> {
        check_label(&args.dice, RollCommand::DEFINITION.spec)?;
        if let Some(key) = args.dice.strip_prefix(SECRET) {
            let roll = store.secret_roll(&cx.caller.channel, key).await?;
            return Ok(Self::Secret(roll.ok_or("That roll is no longer kept.")?));
        }
        let dice = match args.dice.strip_prefix(LONG) {
            Some(key) => store.long_roll(key).await?,
            None => Some(args.dice.clone()),
        };
        Ok(Self::Dice(dice.ok_or("That roll is no longer kept. Please type it again.")?))
    }
}

fn roll(cx: &mut Context, args: &RollCommand, meant: Meant) -> Answer {
    let typed = match meant {
        Meant::Dice(typed) => typed,
        Meant::Secret(secret) => return show_secret(cx, args, secret),
    };
    let again = |dice| RollCommand { dice, ..*args };
    let read = typed.parse();
    // A button rolls what it was made for.
    if !cx.pressed {
        check_secrecy(cx, args.shown(), &typed, &read)?;
    }
    let rolls = read.map_err(|error| with_meanings(&error, again))?;
    roll_parsed(cx, args, &rolls, typed)
}

/// Refuses a public roll whose label asks to hide it, with a button for each way to show it.
pub fn check_secrecy(
    cx: &Context,
    shown: Shown,
    typed: &str,
    read: &Result<Rolls, DiceError>,
) -> Result<()> {
    let public = match read {
        _ if shown != Shown::Publicly => return Ok(()),
        Ok(rolls) if rolls.asks_secrecy => {
            vec![("In public, with that label".into(), rolls.to_string())]
        }
        Err(error) if error.meanings().iter().any(|it| it.asks_secrecy) => {
            let meanings = error.meanings().iter();
            meanings
                .map(|it| (format!("In public: {}", it.caption()), it.request.clone()))
                .collect()
        }
        _ => return Ok(()),
    };
    let button = |label: &str, dice: &str, private, gm| {
        RollCommand { dice: dice.to_owned(), private, gm }.button(label)
    };
    let for_gm = button("For the GM", typed, false, true).filter(|_| cx.caller.server.is_some());
    let hidden = button("In private", typed, true, false).into_iter().chain(for_gm);
    let public = public.iter().filter_map(|(label, dice)| button(label, dice, false, false));
    let why = "Nothing was rolled, since a label does not hide a roll. Add `private:true` or \
         `gm:true` to hide it, or put `#` before the label to roll in public.";
    Err(Message::new(why).with_buttons(hidden.chain(public)).into())
}

/// A refusal, with a button for each thing that the dice might have meant.
pub fn with_meanings<A: Handler>(error: &DiceError, again: impl Fn(String) -> A) -> Message {
    let meanings = error.meanings().iter();
    let buttons = meanings.filter_map(|it| again(it.request.clone()).button(&it.caption()));
    Message::new(error.to_string()).with_buttons(buttons)
}

/// Rolls what `typed` was read as, as `args` would have it shown.
pub fn roll_parsed(cx: &mut Context, args: &RollCommand, rolls: &Rolls, typed: String) -> Answer {
    let reroll = reroll_button(cx, args, typed);
    throw(cx, "/roll", args.shown(), |dice, purpose| {
        let rolled = rolls.roll(dice, purpose)?;
        let (logged, whole) = (rolled.within(ROOM), rolled.in_full());
        let file = (logged != whole).then(|| text_file("dice.md", "Every die of the roll", whole));
        Ok(RollOutput { logged, rest: Message::default().with_files(file).with_buttons(reroll) })
    })
}

/// Dice that a button cannot carry are stored, under a hash of their text.
fn reroll_button(cx: &mut Context, args: &RollCommand, typed: String) -> Option<Button> {
    let button = |dice| RollCommand { dice, ..*args }.button("Reroll");
    button(typed.clone()).or_else(|| {
        let key =
            join(Sha256::digest(&typed).iter().take(16).map(|byte| format!("{byte:02x}")), "");
        cx.change.long_roll = Some((key.clone(), typed));
        button(format!("{LONG}{key}"))
    })
}

/// Shows a roll that was made for the GM: in private, or to the channel if its reader so chooses.
fn show_secret(cx: &Context, args: &RollCommand, roll: SecretRoll) -> Answer {
    let is_gm = roll.gm.as_ref().map_or(cx.caller.manages, |gm| *gm == cx.caller.user);
    if !is_gm && roll.roller != cx.caller.user {
        refuse!("That roll is for the GM and its roller alone.");
    }
    if args.shown() == Shown::Publicly {
        return Ok(format!("{} reveals a secret roll:\n{}", cx.who(), roll.text).into());
    }
    let reveal = RollCommand { dice: args.dice.clone(), private: false, gm: false };
    Ok(Message::new(roll.text).with_buttons(reveal.button("Reveal to all")).into())
}

command! {
    OddsCommand ["odds"] "The exact odds of a roll, with a chart" {
        dice: String = Kind::Text(500), "Like 2d6+1, 4d6kh3, 6d6>=5";
        at_least: Option<i64> = TOTAL, "The chance of this total or more";
        at_most: Option<i64> = TOTAL, "The chance of this total or less";
        private: bool = FLAG, PRIVATE;
    }
    scope: Standalone, access: anyone, private: |args| args.private,
    loads: SemaphorePermit<'static>, run: Reads(odds),
}

/// However many ask for heavy odds at once, they leave the other cores to the games.
impl Load<OddsCommand> for SemaphorePermit<'static> {
    async fn load(_: &Store, _: &Context, _: &OddsCommand) -> Result<Self> {
        static AT_ONCE: Semaphore = Semaphore::const_new(2);
        AT_ONCE.acquire().await.map_err(|_| Error::Bug)
    }
}

fn odds(_: &Context, args: &OddsCommand, _permit: SemaphorePermit<'static>) -> Answer {
    check_label(&args.dice, OddsCommand::DEFINITION.spec)?;
    let again = |dice| OddsCommand { dice, ..*args };
    let given = Target { at_least: args.at_least, at_most: args.at_most };
    let Question { dice, rolls, target } =
        Question::read(&args.dice, given).map_err(|error| with_meanings(&error, again))?;
    let odds = rolls.odds()?;
    let mut message = Message::new(rolls.odds_in_words(&odds, target));
    for (nth, (expr, odds)) in (1..=MOST_CHARTS).zip(rolls.each().zip(&odds)) {
        message.files.push(draw_odds(expr, odds, target, &format!("odds-{nth}.png"))?.into());
    }
    let roll = RollCommand { dice: dice.to_owned(), private: args.private, gm: false };
    Ok(message.with_buttons(roll.button("Roll it")).into())
}
