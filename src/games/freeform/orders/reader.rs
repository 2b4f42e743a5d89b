//! Finding the counters, places and seats that an order names.

use crate::engine::SeatId;
use crate::engine::names::{Found, did_you_mean, find, fold};
use crate::games::freeform::board::{Board, Team};
use crate::games::freeform::counter::{Counter, Tag};
use crate::games::freeform::places::Spot;
use crate::games::freeform::plan::Plan;
use crate::games::freeform::state::View;
use crate::text::{UserText, list};

/// Reads names against a view, and the board as the orders so far would leave it.
pub struct Reader<'v> {
    pub view: &'v View,
    pub plan: &'v Plan,
    pub board: Board,
}

/// What a list's items mean: all of it as one name, or else each between its commas.
fn each<T: PartialEq>(
    typed: &str,
    one: &dyn Fn(&str) -> Result<Vec<T>, String>,
) -> Result<Vec<T>, String> {
    let apart = |_| {
        let mut all = Vec::new();
        for item in typed.replace(", and ", ",").split([',', '+', '&']).map(str::trim) {
            let parted = |why| match item.contains(" and ") {
                true => item.split(" and ").map(one).collect::<Result<Vec<_>, _>>(),
                false => Err(why),
            };
            for found in one(item).map(|it| vec![it]).or_else(parted)?.into_iter().flatten() {
                all.extend((!all.contains(&found)).then_some(found));
            }
        }
        Ok(all)
    };
    if typed.contains(',') { apart(String::new()) } else { one(typed).or_else(apart) }
}

impl<'v> Reader<'v> {
    pub fn new(view: &'v View, plan: &'v Plan) -> Self {
        Self { view, plan, board: plan.board(view) }
    }

    pub fn spot(&self, typed: &str) -> Result<Spot, String> {
        let (board, typed) = (&self.board, typed.trim());
        if let Some(cell) = board.grid.and_then(|grid| grid.read(typed)) {
            return Ok(Spot::Cell(cell));
        }
        let (echo, map) = (UserText::echo(typed), if self.view.is_gm() { "" } else { "map: " });
        let nearest = match find(typed, board.places.iter().map(|it| (&it.name, it.spot))) {
            Found::One(spot) => return Ok(spot),
            Found::Several(spots) => {
                let names = spots.into_iter().take(8).map(|spot| board.short_name(spot));
                return Err(format!("Say which: {}.", list(names, "or")));
            }
            Found::Nothing { nearest } => did_you_mean(nearest.map(|it| board.short_name(it))),
        };
        Err(match board.grid {
            Some(grid) => {
                format!("“{echo}” is not on the map, which runs from {}.{nearest}", grid.range())
            }
            None if board.has_map() => format!("There is no place called “{echo}”.{nearest}"),
            None if !self.view.is_gm() && self.view.known.gm().is_some() => {
                "There is no map yet.".into()
            }
            None => format!(
                "There is no map yet. Start with `{map}grid hex 12x10` or `{map}places Paris, \
                 Lyon`, or upload one with `/gm map`."
            ),
        })
    }

    /// In order, and perhaps with one twice. Cells need no commas between them.
    pub fn spots(&self, typed: &str) -> Result<Vec<Spot>, String> {
        let mut spots = Vec::new();
        for item in typed.split([',', '>', '→']) {
            let words = item.split([' ', '-']).filter(|word| !["", "and"].contains(word));
            let cell = |word| Some(Spot::Cell(self.board.grid?.read(word)?));
            match words.map(cell).collect::<Option<Vec<_>>>().filter(|cells| !cells.is_empty()) {
                Some(cells) => spots.extend(cells),
                None => spots.push(self.spot(item)?),
            }
        }
        Ok(spots)
    }

    /// A place, or where a counter that the viewer can see stands.
    pub fn anywhere(&self, typed: &str) -> Result<Spot, String> {
        let counter = self.visible(typed, "You see no such place, and");
        match (self.spot(typed), counter) {
            (Ok(spot), _) if fold(&self.board.short_name(spot)) == fold(typed) => Ok(spot),
            (Ok(_), Ok(counter)) if fold(&counter.tag.name) == fold(typed) => Ok(counter.at),
            (Ok(spot), _) => Ok(spot),
            (_, counter) => counter.map(|counter| counter.at),
        }
    }

    /// Those that the viewer gives orders to. With no GM, that is any that they can see.
    fn within_reach(&self) -> impl Iterator<Item = &Counter> + Clone {
        let reaches_all = self.view.is_gm() || self.view.known.gm().is_none();
        self.board.counters.iter().filter(move |it| reaches_all || self.is_own(&it.tag))
    }

    pub fn is_own(&self, tag: &Tag) -> bool {
        self.view.is_gm() || (self.view.seat.is_some() && tag.owner == self.view.seat)
    }

    pub fn counter(&self, typed: &str) -> Result<Tag, String> {
        let whose = match self.view.known.gm() {
            _ if self.view.is_gm() => "There is",
            Some(_) => "You have",
            None => "You see",
        };
        self.among(self.within_reach().collect(), typed, whose)
    }

    /// Any that the viewer can see. `whose` opens the refusal: "You see".
    pub fn visible(&self, typed: &str, whose: &str) -> Result<&Counter, String> {
        let tag = self.among(self.board.counters.iter().collect(), typed, whose)?;
        Ok(self.board.counter(&tag).ok_or("That counter has gone.")?)
    }

    /// One's own counter is meant before another's, unless only the other has that very name. The
    /// owner's name may come first, to tell namesakes apart.
    fn among(&self, counters: Vec<&Counter>, typed: &str, whose: &str) -> Result<Tag, String> {
        let tags = || counters.iter().map(|counter| &counter.tag);
        let in_full = |tag: &Tag| {
            format!("{} {}", tag.owner.map_or("", |seat| self.view.known.name(seat)), tag.name)
        };
        let named = |own_only: bool| {
            let tags = tags().filter(|tag| !own_only || self.is_own(tag));
            find(typed, tags.map(|tag| (&tag.name, tag)))
        };
        let found = match (named(false), self.view.is_gm()) {
            (Found::One(tag), _) if fold(&tag.name) == fold(typed) => Found::One(tag),
            (any, true) => any,
            (any, false) => {
                Some(named(true)).filter(|it| matches!(it, Found::One(_))).unwrap_or(any)
            }
        };
        let by_owner = || tags().find(|tag| fold(&in_full(tag)) == fold(typed));
        match found {
            Found::One(tag) => Ok(tag.clone()),
            Found::Several(all) => {
                let has_twin = |tag: &Tag| all.iter().filter(|it| it.name == tag.name).count() > 1;
                let name = |tag: &&Tag| if has_twin(tag) { in_full(tag) } else { tag.name.clone() };
                Err(format!("Say which: {}.", list(all.iter().take(8).map(name), "or")))
            }
            Found::Nothing { nearest } => by_owner().cloned().ok_or_else(|| {
                let near = did_you_mean(nearest.map(|tag| &tag.name));
                format!("{whose} no counter called “{}”.{near}", UserText::echo(typed))
            }),
        }
    }

    /// A list of counters, `stack` and a place or counter, `all`, or `all` and a side.
    pub fn counters(&self, typed: &str) -> Result<Vec<Tag>, String> {
        each(typed, &|item| {
            self.counter(item).map(|tag| vec![tag]).or_else(|why| self.group(item, why))
        })
    }

    fn group(&self, typed: &str, unknown: String) -> Result<Vec<Tag>, String> {
        let (word, rest) = super::verb_of(typed.trim());
        let all = self.within_reach().filter(|counter| self.is_own(&counter.tag));
        let tags: Vec<_> = match (&*word, rest) {
            ("all", "") => all.map(|it| it.tag.clone()).collect(),
            ("all", side) => {
                let seats = self.seats(side)?;
                let is_theirs = |it: &&Counter| it.tag.owner.is_some_and(|it| seats.contains(&it));
                self.within_reach().filter(is_theirs).map(|it| it.tag.clone()).collect()
            }
            ("stack", at) => self.stack(at.strip_prefix("at ").unwrap_or(at))?,
            _ if self.board.grid.is_some_and(|it| it.read(typed).is_some()) => self.stack(typed)?,
            _ => return Err(unknown),
        };
        if tags.is_empty() {
            return Err(format!("“{}” has no counter that you can order.", UserText::echo(typed)));
        }
        Ok(tags)
    }

    /// One side's counters that can move, at a place or with a counter.
    fn stack(&self, typed: &str) -> Result<Vec<Tag>, String> {
        let by_counter = self.counter(typed).ok().and_then(|tag| self.board.counter(&tag));
        let by_counter =
            by_counter.filter(|it| fold(&it.tag.name) == fold(typed) || self.spot(typed).is_err());
        let at = by_counter.map_or_else(|| self.spot(typed), |counter| Ok(counter.at))?;
        let side = |counter: &Counter| self.board.side(counter.tag.owner);
        let mut stack: Vec<_> =
            self.within_reach().filter(|it| it.at == at && !it.is_fixed()).collect();
        match by_counter.filter(|it| !it.is_fixed()) {
            Some(one) => stack.retain(|other| side(other) == side(one)),
            None if stack.iter().any(|it| self.is_own(&it.tag)) => {
                stack.retain(|it| self.is_own(&it.tag))
            }
            None => {}
        }
        if stack.iter().any(|other| side(other) != side(stack[0])) {
            let (place, name) = (self.board.name(at), &stack[0].tag.name);
            return Err(format!(
                "More than one side is at {place}. Name a counter: `stack {name}`."
            ));
        }
        Ok(stack.into_iter().map(|counter| counter.tag.clone()).collect())
    }

    pub fn seat(&self, typed: &str) -> Result<SeatId, String> {
        let players = self.view.known.players();
        match find(typed, players.clone().map(|seat| (&seat.name, seat.id))) {
            // `all` is not short for Allies.
            Found::One(seat)
                if fold(typed) != "all" || fold(self.view.known.name(seat)) == "all" =>
            {
                Ok(seat)
            }
            found => Err(format!(
                "“{}” is not one seat.{} Choose {}.",
                UserText::echo(typed),
                did_you_mean(found.likeliest().map(|seat| self.view.known.name(seat))),
                list(players.map(|it| &it.name), "or")
            )),
        }
    }

    /// A team by its whole name, or a seat as a team of one.
    pub fn party(&self, typed: &str) -> Result<Team, String> {
        let team = self.board.teams.iter().find(|team| fold(&team.name) == fold(typed));
        let alone = |seat| Team { name: self.view.known.name(seat).into(), seats: vec![seat] };
        team.cloned().map_or_else(|| self.seat(typed).map(alone), Ok)
    }

    pub fn seats(&self, typed: &str) -> Result<Vec<SeatId>, String> {
        each(typed, &|item| self.party(item).map(|party| party.seats))
    }
}
