//! Autocomplete. Like a reply, it is made from the caller's view.

use super::commands::definition;
use super::context::Caller;
use super::definition::Typing;
use super::error::{Error, Result};
use super::isolation::blocking;
use super::message::{Choice, length};
use super::pipeline::Referee;

impl Referee {
    /// At most 25 choices. It waits for no lock.
    pub async fn complete(&self, caller: Caller, typing: Typing) -> Vec<Choice> {
        if length(&typing.typed) > Choice::MOST_CHARACTERS {
            return Vec::new();
        }
        let fits = |it: &Choice| (1..=Choice::MOST_CHARACTERS).contains(&length(&it.value));
        let choices = self.choices(caller, typing).await.unwrap_or_default();
        choices.into_iter().filter(fits).take(Choice::MOST).collect()
    }

    async fn choices(&self, mut caller: Caller, typing: Typing) -> Result<Vec<Choice>> {
        let completers = definition(typing.spec.path).ok_or(Error::Bug)?.completers;
        let (_, complete) = completers.iter().find(|it| it.0 == typing.option).ok_or(Error::Bug)?;
        if let Some(home) = self.home_of(&caller.channel, typing.spec.scope) {
            caller.channel = home;
        }
        let mut cx = self.context(caller, None).await?;
        let job = complete(&self.0.store, &cx, typing).await?;
        blocking(move || job(&mut cx)).await?
    }
}
