//! `/roll`.

use sha2::{Digest, Sha256};

use super::cup::Cast;
use super::{Aid, Errand, Stop};
use crate::dice::Rolls;
use crate::referee::{Button, File, Message};

/// In place of dice, a button may name a long roll or a secret one by its key.
const LONG: &str = "saved-";
pub const SECRET: &str = "secret-";

/// It leaves room for the roller's name and for the log's numbering.
const ROOM: usize = 1700;

pub async fn roll(errand: &Errand) -> Result<Message, Stop> {
    let mut typed = errand.aid.dice()?;
    if let Some(key) = typed.strip_prefix(SECRET) {
        return secret(errand, key).await;
    }
    if let Some(key) = typed.strip_prefix(LONG) {
        typed = errand.store().long_roll(key).await?.ok_or("That roll is no longer kept. Please type it again.")?;
    }
    let rolls: Rolls = typed.parse()?;
    let reroll = reroll(errand, &typed).await?;
    let cast = errand.cast(move |dice, purpose| {
        let rolled = rolls.roll(dice, purpose)?;
        let (text, whole) = (rolled.within(ROOM), rolled.in_full());
        let every_die = (text != whole).then(|| File::text("dice.md", "Every die of the roll", whole));
        Ok(Cast { text, rest: every_die })
    });
    let Cast { text, rest: every_die } = cast.await?;
    Ok(Message::new(text).with_files(every_die).with_buttons(reroll))
}

async fn reroll(errand: &Errand, typed: &str) -> Result<Option<Button>, Stop> {
    let button = |dice: &str| errand.aid.clone().with("dice", dice).button("Reroll");
    if let Some(button) = button(typed) {
        return Ok(Some(button));
    }
    let key: String = Sha256::digest(typed).iter().take(16).map(|byte| format!("{byte:02x}")).collect();
    errand.store().keep_long_roll(&key, typed).await?;
    Ok(button(&format!("{LONG}{key}")))
}

/// Shows a roll that was made for the GM: in private, or to the channel if its reader so chooses.
async fn secret(errand: &Errand, key: &str) -> Result<Message, Stop> {
    let caller = &errand.caller;
    let roll = errand.store().secret_roll(&caller.channel, key).await?.ok_or("That roll is no longer kept.")?;
    let is_gm = roll.gm.as_ref().map_or(caller.manages, |gm| *gm == caller.user);
    if !is_gm && roll.roller != caller.user {
        return Err("That roll is for the GM and its roller alone.".into());
    }
    if !errand.aid.is_private() {
        return Ok(Message::new(format!("{} reveals a secret roll:\n{}", caller.user.mention(), roll.text)));
    }
    let reveal = Aid::at(&["roll"]).with("dice", &errand.aid.text("dice")).button("Reveal to all");
    Ok(Message::new(roll.text).with_buttons(reveal))
}
