//! `/career`: a person's record, the shop and the leaderboard. None of it waits for a channel's lock.

use crate::engine::{Careers, Papers, Refusal, Rules, Ware};
use crate::referee::complete::choice;
use crate::referee::given::{Given, Value};
use crate::referee::spec::{Kind, Source, Spec, in_game, option};
use crate::referee::{Button, Caller, Choice, Command, Message, Referee, Reply, Row, Style, Typing};
use crate::store::{CareerRecord, Placing, ServerId, Store, StoreError, UserId};
use crate::text::join;

pub const GROUP: (&str, &str) = ("career", "What you keep from game to game: earnings, kit and rank");

const SHOW: &[&str] = &["career", "show"];
const SHOP: &[&str] = &["career", "shop"];
const BOARD: &[&str] = &["career", "board"];

pub const SPECS: &[Spec] = &[
    in_game(SHOW, "Your career in this server", &[option("user", "Somebody else's", Kind::User)]),
    in_game(
        SHOP,
        "Spend your earnings. You are shown the price first",
        &[
            option("item", "What to buy", Kind::Text(40)).completed(Source::Ware),
            option(
                "quote",
                "Leave it out: the Confirm button fills it in",
                Kind::Integer { least: 0, most: 999_999_999 },
            ),
        ],
    ),
    in_game(BOARD, "This server's leaderboard", &[]),
];

const PLACES_SHOWN: u32 = 12;

/// One of these commands, with options that fit its spec.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Visit {
    pub(in crate::referee) path: &'static [&'static str],
    pub(in crate::referee) given: Given,
}

impl Visit {
    pub(in crate::referee) fn is_private(&self) -> bool {
        self.path != BOARD
    }
}

fn button(label: &str, path: &'static [&'static str], given: Given) -> Button {
    Button::new(label, Command::Career(Visit { path, given }), None)
}

pub fn doors() -> [Button; 2] {
    [button("Career and shop", SHOW, Given::default()), button("Leaderboard", BOARD, Given::default())]
}

fn for_item(item: &str) -> Given {
    Given::default().with("item", Value::Text(item.to_owned()))
}

fn menu(title: &str, wares: Vec<Ware>) -> [Row; 1] {
    let choices = wares.iter().map(|ware| button(&ware.label, SHOP, for_item(&ware.item))).collect();
    [Row::Menu { id: "shop".into(), title: title.into(), choices }]
}

enum Stop {
    Refused(Message),
    Store(StoreError),
}

impl From<Refusal> for Stop {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(Message::new(refusal.to_string()))
    }
}

impl From<StoreError> for Stop {
    fn from(error: StoreError) -> Self {
        Self::Store(error)
    }
}

/// One game's careers in one server.
struct Office<'a> {
    store: &'a Store,
    server: &'a ServerId,
    rules: &'static dyn Rules,
    careers: &'static dyn Careers,
}

impl Referee {
    /// Of the channel's game if that has careers, and else of the first that has.
    async fn office<'a>(&'a self, caller: &'a Caller) -> Result<Office<'a>, Stop> {
        let (store, catalogue) = (&self.0.store, &self.0.catalogue);
        let here = store.game(&caller.channel, None).await?.and_then(|(game, _)| catalogue.game(&game.rules));
        let found = here.iter().chain(catalogue.games()).find_map(|&rules| Some((rules, rules.careers()?)));
        let ((rules, careers), server) =
            found.zip(caller.server.as_ref()).ok_or(Refusal::new("No game here keeps careers."))?;
        Ok(Office { store, server, rules, careers })
    }

    pub(in crate::referee) async fn serve_career(&self, caller: &Caller, visit: &Visit) -> Result<Reply, StoreError> {
        let answer = async {
            let (office, user) = (self.office(caller).await?, &caller.user);
            match (visit.path, visit.given.text("item")) {
                (BOARD, _) => office.board(user).await,
                (_, Some(item)) => office.sell(user, &item, visit.given.number("quote")).await,
                _ => office.show(user, &visit.given.user("user").unwrap_or(user.clone())).await,
            }
        };
        match answer.await {
            Ok(message) => Ok(message.fitted().into()),
            Err(Stop::Refused(why)) => Ok(Reply { ok: false, ..why.fitted().into() }),
            Err(Stop::Store(error)) => Err(error),
        }
    }

    pub(in crate::referee) async fn complete_ware(&self, typing: &Typing) -> Option<Vec<Choice>> {
        let office = self.office(&typing.caller).await.ok()?;
        let (_, papers) = office.career(&typing.caller.user).await.ok()?;
        let typed = typing.typed.trim().to_lowercase();
        let wares = [&*typed, ""].map(|item| office.careers.wares(&papers, item).unwrap_or_default()).concat();
        let mut items: Vec<String> = Vec::new();
        // Enter takes the first choice, so what can already be bought must not be swapped for something else.
        items.extend(office.careers.buy(&papers, &typed).is_ok().then(|| typed.clone()));
        for Ware { item, .. } in wares {
            if item.starts_with(&typed) && !items.contains(&item) {
                items.push(item);
            }
        }
        Some(items.iter().map(|item| choice(item, item)).collect())
    }
}

impl Office<'_> {
    /// With its revision.
    async fn career(&self, user: &UserId) -> Result<(i64, Papers), StoreError> {
        let stored = self.store.careers(self.server, user).await?;
        let stored: Option<&CareerRecord> = stored.iter().find(|record| record.rules == self.rules.id());
        Ok(stored.map_or_else(|| (0, self.careers.begin()), |record| (record.revision, record.papers())))
    }

    async fn show(&self, asker: &UserId, user: &UserId) -> Result<Message, Stop> {
        let (_, papers) = self.career(user).await?;
        let sheet =
            Message::new(format!("**{}** · {}\n{}", self.rules.title(), user.mention(), self.careers.sheet(&papers)?));
        let wares = if asker == user { self.careers.wares(&papers, "")? } else { Vec::new() };
        let [_, board] = doors();
        Ok(sheet.with_rows(menu("Shop", wares)).with_buttons([board]))
    }

    /// A quote's number is the career's revision, so that it can be accepted once, and only while it is true.
    async fn sell(&self, user: &UserId, item: &str, quote: Option<i64>) -> Result<Message, Stop> {
        let (revision, papers) = self.career(user).await?;
        let amended = self.careers.buy(&papers, item).map_err(|refusal| {
            let ways = [item, ""].into_iter().filter_map(|item| self.careers.wares(&papers, item).ok());
            let ways = ways.into_iter().find(|ways| !ways.is_empty()).unwrap_or_default();
            Stop::Refused(Message::new(refusal.to_string()).with_rows(menu("Choose", ways)))
        })?;
        let key = (self.server, self.rules.id(), user);
        if quote == Some(revision) && self.store.amend_career(key, revision, &amended).await? {
            let mut receipt = self.show(user, user).await?;
            receipt.text.insert_str(0, &format!("**Done.** {}\n\n", amended.account));
            return Ok(receipt);
        }
        if quote.is_some() {
            let why = "Your career has changed since that quote, so it was not charged again.";
            let [career, _] = doors();
            return Err(Stop::Refused(
                Message::new(why).with_buttons([button("New quote", SHOP, for_item(item)), career]),
            ));
        }
        let accept = button("Confirm", SHOP, for_item(item).with("quote", Value::Integer(revision)));
        let text = format!("**Quote.** {}\nNothing changes until you confirm.", amended.account);
        Ok(Message::new(text).with_buttons([accept.styled(Style::Primary), button("Back", SHOW, Given::default())]))
    }

    async fn board(&self, user: &UserId) -> Result<Message, Stop> {
        let placings = self.store.leaderboard(self.server, self.rules.id(), user, PLACES_SHOWN).await?;
        let line = |Placing { place, career, mended }: &Placing| {
            let merit = self.careers.merit(&career.papers()).map_or("its record is damaged".into(), |merit| merit.line);
            let mended = if *mended > 0 { format!(" · ⚖ {mended}") } else { String::new() };
            format!("**{place}.** {} · {merit}{mended}", career.user.mention())
        };
        let note = match placings.iter().any(|placing| placing.mended > 0) {
            _ if placings.is_empty() => format!("Nobody has finished a game of {} here yet.", self.rules.title()),
            true => "⚖ counts the games that a GM wrote, edited or rewound.".to_owned(),
            false => String::new(),
        };
        let lines =
            [format!("**{}**", self.careers.board())].into_iter().chain(placings.iter().map(line)).chain([note]);
        let [career, _] = doors();
        Ok(Message::new(join(lines, "\n").trim_end()).with_buttons([career]))
    }
}
