//! `/career`: a person's record, the shop and the leaderboard.

use super::suggest::Choices;
use crate::engine::{CareerData, Careers, Rules, ShopItem};
use crate::referee::play::careers::{board_button, career_button};
use crate::referee::prelude::*;
use crate::store::{CareerChange, Placing};

const PLACES_SHOWN: u32 = 12;

/// The rules whose careers are meant: the channel's game's if it has any, else the first that has.
fn kept_by(cx: &Context) -> Result<(&'static dyn Rules, &'static dyn Careers)> {
    let here = cx.game.as_ref().and_then(|game| cx.catalogue.game(&game.rules));
    let found = here.iter().chain(cx.catalogue.games()).find_map(|&it| Some((it, it.careers()?)));
    Ok(found.ok_or("No game here keeps careers.")?)
}

/// One person's career in this server.
pub struct StoredCareer {
    rules: &'static dyn Rules,
    careers: &'static dyn Careers,
    user: UserId,
    /// 0 if it has yet to be stored.
    revision: i64,
    data: CareerData,
}

impl StoredCareer {
    async fn of(store: &Store, cx: &Context, user: &UserId) -> Result<Self> {
        let (rules, careers) = kept_by(cx)?;
        let stored = store.careers(cx.server()?, user).await?;
        let stored = stored.iter().find(|record| record.rules == rules.id());
        let (revision, data) =
            stored.map_or_else(|| (0, careers.begin()), |it| (it.revision, it.data()));
        Ok(Self { rules, careers, user: user.clone(), revision, data })
    }

    /// The whole career, with the shop if it is the reader's own.
    fn sheet(&self, reader: &UserId) -> Result<Message> {
        let (title, sheet) = (self.rules.title(), self.careers.sheet(&self.data)?);
        let wares =
            if *reader == self.user { self.careers.wares(&self.data, "")? } else { Vec::new() };
        let message = Message::new(format!("**{title}** · {}\n{sheet}", self.user.mention()));
        Ok(message.with_rows([menu("Shop", &wares)]).with_buttons([board_button()]))
    }
}

fn buy_button(label: &str, item: &str) -> Button {
    Button::new(label, format!("/career shop item:{item}"))
}

fn menu(title: &str, wares: &[ShopItem]) -> Row {
    let choices = wares.iter().map(|ware| buy_button(&ware.label, &ware.item)).collect();
    Row::Menu { id: "shop".into(), title: title.into(), choices }
}

command! {
    CareerShow ["career", "show"] "Your career in this server" {
        user: Option<UserId> = Kind::User, "Somebody else's";
    }
    scope: Server, access: anyone, private: always,
    loads: StoredCareer, run: Reads(|cx, _, account| Ok(account.sheet(&cx.caller.user)?.into())),
}

impl Load<CareerShow> for StoredCareer {
    async fn load(store: &Store, cx: &Context, args: &CareerShow) -> Result<Self> {
        Self::of(store, cx, args.user.as_ref().unwrap_or(&cx.caller.user)).await
    }
}

command! {
    CareerShop ["career", "shop"] "Spend your earnings. You are shown the price first" {
        item: Option<String> = Kind::Text(40), "What to buy", suggest: suggest_ware;
        quote: Option<i64> = number(0, 999_999_999), "Leave it out: the Confirm button fills it in";
    }
    scope: Server, access: anyone, private: always, loads: OwnCareer, run: Writes(shop),
}

/// The caller's career.
pub struct OwnCareer(StoredCareer);

impl<A: Sync> Load<A> for OwnCareer {
    async fn load(store: &Store, cx: &Context, _: &A) -> Result<Self> {
        StoredCareer::of(store, cx, &cx.caller.user).await.map(Self)
    }
}

/// A quote's number is the career's revision, so it can be accepted once, and only while it is
/// true.
fn shop(cx: &mut Context, args: &CareerShop, OwnCareer(own): OwnCareer) -> Answer {
    let Some(item) = &args.item else { return Ok(own.sheet(&own.user)?.into()) };
    let amended = own.careers.buy(&own.data, item).map_err(|refusal| {
        let mut ways = [item, ""].into_iter().flat_map(|item| own.careers.wares(&own.data, item));
        let ways = ways.find(|ways| !ways.is_empty()).unwrap_or_default();
        Message::new(refusal.to_string()).with_rows([menu("Choose", &ways)])
    })?;
    let (revision, account) = (own.revision, &amended.account);
    if args.quote.is_none() {
        let accept = buy_button("Confirm", &format!("{item} quote:{revision}")).primary();
        let quote =
            Message::new(format!("**Quote.** {account}\nNothing changes until you confirm."));
        return Ok(quote.with_buttons([accept, Button::new("Back", "/career show")]).into());
    }
    if args.quote != Some(revision) {
        let why =
            Message::new("Your career has changed since that quote, so it was not charged again.");
        return Err(why.with_buttons([buy_button("New quote", item), career_button()]).into());
    }

    let own = StoredCareer { data: amended.data.clone(), ..own };
    let mut receipt = own.sheet(&own.user)?;
    receipt.text.insert_str(0, &format!("**Done.** {account}\n\n"));
    let (server, rules) = (cx.server()?.clone(), own.rules.id().to_owned());
    cx.change.career = Some(CareerChange { server, rules, user: own.user, revision, amended });
    Ok(receipt.into())
}

fn suggest_ware(_: &Context, typing: &Typing, OwnCareer(own): OwnCareer) -> Choices {
    let typed = typing.typed.trim().to_lowercase();
    // Enter takes the first choice, so what can already be bought must not be swapped for another.
    let mut items = Vec::from_iter(own.careers.buy(&own.data, &typed).ok().map(|_| typed.clone()));
    let wares = [&*typed, ""].map(|item| own.careers.wares(&own.data, item).unwrap_or_default());
    for ShopItem { item, .. } in wares.concat() {
        if item.starts_with(&typed) && !items.contains(&item) {
            items.push(item);
        }
    }
    Ok(items.iter().map(Choice::plain).collect())
}

command! {
    CareerBoard ["career", "board"] "This server's leaderboard" {}
    scope: Server, access: anyone, private: |_| false, loads: Vec<Placing>, run: Reads(board),
}

impl Load<CareerBoard> for Vec<Placing> {
    async fn load(store: &Store, cx: &Context, _: &CareerBoard) -> Result<Self> {
        let rules = kept_by(cx)?.0.id();
        Ok(store.leaderboard(cx.server()?, rules, &cx.caller.user, PLACES_SHOWN).await?)
    }
}

fn board(cx: &Context, _: &CareerBoard, placings: Vec<Placing>) -> Answer {
    let (rules, careers) = kept_by(cx)?;
    let mut lines = vec![format!("**{}**", careers.board())];
    for Placing { place, career, mended } in &placings {
        let merit =
            careers.merit(&career.data()).map_or("its record is damaged".into(), |it| it.line);
        let mended = if *mended > 0 { format!(" · ⚖ {mended}") } else { String::new() };
        lines.push(format!("**{place}.** {} · {merit}{mended}", career.user.mention()));
    }
    if placings.is_empty() {
        lines.push(format!("Nobody has finished a game of {} here yet.", rules.title()));
    } else if placings.iter().any(|placing| placing.mended > 0) {
        lines.push("⚖ counts the games that a GM wrote, edited or rewound.".into());
    }
    Ok(Message::new(lines.join("\n")).with_buttons([career_button()]).into())
}
