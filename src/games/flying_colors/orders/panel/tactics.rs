//! The panel's tactics: the signals that leave a whole manoeuvre to the captains.

use super::helm::state;
use super::{Choices, Panel};
use crate::games::flying_colors::book::CLOSE_ACTION;
use crate::games::flying_colors::orders::suggest::by_distance;
use crate::games::flying_colors::orders::{Course, Named, Signal, Third, Who, division};
use crate::games::flying_colors::ship::Ship;
use crate::text::join;

/// Any other ship can be named by typing.
const MOST_NAMED: usize = 8;

impl Choices<'_> {
    pub(super) fn tactics(&self, who: &Who, panel: &mut Panel<'_>) {
        let course = Signal::Course;
        panel.ask("Which tactic?");
        for third in Third::ALL {
            let ships = division(self.board, self.book.fleet.enemy(), third.index());
            let names = join(ships.filter(|it| !it.is_lost()).map(|it| &it.name), ", ");
            let attack = course(Course::Attack(third, CLOSE_ACTION));
            self.signal(who, format!("Attack their {third}"), names, attack, panel);
        }
        let hint = "Pass through, raking, and fight from the far side";
        self.signal(who, "Break the line", hint, course(Course::Break(None)), panel);
        panel.group("Break it at a ship", "Pass through astern of her", |panel| {
            self.on_an_enemy(who, |enemy| Course::Break(Some(enemy)), panel);
        });
        panel.group("Rake", "Cross an enemy's stern or bow", |panel| {
            self.signal(who, "Any", "Whichever offers", course(Course::Rake(None)), panel);
            self.on_an_enemy(who, |enemy| Course::Rake(Some(enemy)), panel);
        });
        panel.group("Double", "Put a ship on each side of an enemy", |panel| {
            self.on_an_enemy(who, Course::Double, panel);
        });
        panel
            .group("Cover", "Stand between a friend and the enemy", |panel| self.cover(who, panel));
        let hint = "Work to windward of the enemy, and hold there";
        self.signal(who, "Weather gauge", hint, course(Course::WeatherGauge), panel);
        panel.group("Parallel course", "Form line abreast of the enemy's", |panel| {
            panel.ask("At what range?");
            for range in [3, 2, 1, 4, 5] {
                self.signal(
                    who,
                    format!("Range {range}"),
                    "",
                    course(Course::Parallel(range)),
                    panel,
                );
            }
        });
    }

    fn on_an_enemy(&self, who: &Who, tactic: fn(Named) -> Course, panel: &mut Panel<'_>) {
        let Some(middle) = self.middle(who) else { return };
        let enemies =
            by_distance(self.board, middle).filter(|it| it.is_fighting() && !it.is_battery());
        panel.ask("Which enemy?");
        for enemy in enemies.take(MOST_NAMED) {
            let signal = Signal::Course(tactic(enemy.into()));
            self.signal(who, &enemy.name, state(self.board, middle, enemy), signal, panel);
        }
    }

    /// Those that are most hurt first, and then the nearest.
    fn cover(&self, who: &Who, panel: &mut Panel<'_>) {
        let Some(middle) = self.middle(who) else { return };
        let friends = self.board.manned(self.book.fleet).filter(|ship| ship.is_on_map());
        let mut friends: Vec<&Ship> = friends.collect();
        friends.sort_by_key(|it| (!it.is_crippled(), it.berth.distance(middle.berth)));
        panel.ask("Which of your ships?");
        for friend in friends.into_iter().take(MOST_NAMED) {
            let hint = format!("{}, {} hull left", friend.berth.bow, friend.hull_left().max(0));
            self.signal(
                who,
                &friend.name,
                hint,
                Signal::Course(Course::Cover(friend.into())),
                panel,
            );
        }
    }
}
