//! Coming onto the map in column, and taking to the oars.

use super::Captain;
use crate::games::flying_colors::helm::{Helm, Move, Step, Way};
use crate::games::flying_colors::hex::Berth;
use crate::games::flying_colors::pilot::may_ground;

impl Captain<'_> {
    /// How she will make this move. A boat with oars takes to them if they serve as well as her
    /// sails.
    pub fn helm(&self) -> Helm {
        let sailing = Helm::of(self.board, self.ship);
        let Some(rowing) = Helm::rowing(self.board, self.ship) else { return sailing };
        let rows = match self.plot().filter(|plot| plot.row || plot.has_steps()) {
            Some(plot) => plot.row,
            None => self.best(rowing, &self.goal()).0 <= self.best(sailing, &self.goal()).0,
        };
        if rows { rowing } else { sailing }
    }

    /// Straight on as far as she can, keeping a hex clear of the ship ahead and waiting if the way
    /// is barred.
    pub(super) fn stand_in(&self, helm: Helm) -> Move {
        let Self { board, ship, .. } = *self;
        let in_column: Vec<Berth> = board
            .in_service(ship.fleet)
            .filter(|it| it.id != ship.id && it.berth.heading == ship.berth.heading)
            .filter(|it| matches!(Way::of(board, it), Way::Sailing | Way::Entering))
            .map(|it| it.berth)
            .collect();
        let is_open = |berth: &Berth| {
            !in_column
                .iter()
                .any(|other| other.covers(berth.bow) || other.covers(berth.ahead(1).bow))
                && !board.terms.terrain.is_ashore(*berth)
                && !may_ground(board, ship, &[*berth])
        };
        let way: Vec<Berth> =
            (1..=helm.mp.into()).map(|hexes| helm.berth.ahead(hexes)).take_while(is_open).collect();
        let hexes = way
            .iter()
            .rposition(|&end| board.in_the_way(ship.id, end).is_none())
            .map_or(0, |last| last + 1);
        Move { steps: vec![Step::Ahead; hexes], end: helm.berth.ahead(hexes as i16) }
    }
}
