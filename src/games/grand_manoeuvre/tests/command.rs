//! How long orders take, and who may know of them.

use super::sketch::{Sketch, says};
use crate::engine::{Draft, Viewer};

/// After the opening, with the commander this far behind the brigadier.
fn at_a_distance(distance: u8) -> Sketch {
    let mut sketch = Sketch::new("French\nNey 100/80 0: 69th", "Austrian\nMack 20/190 180: Reisky");
    sketch
        .turns(1)
        .edit(&format!("chief-south: at 100/{}", 80 - distance))
        .order("ney: advance 100/150");
    sketch
}

#[test]
fn an_order_works_at_once_within_15_cm_of_the_commander() {
    at_a_distance(15).roll(&[1]).stands("69th", 100.0, 90.0);
}

#[test]
fn a_further_order_rides_30_cm_a_turn_and_then_takes_an_initiative_test_each_turn() {
    at_a_distance(30).roll(&[6]).stands("69th", 100.0, 80.0).roll(&[3]).stands("69th", 100.0, 90.0);
    let mut far = at_a_distance(31);
    far.roll(&[6]).roll(&[6]).stands("69th", 100.0, 80.0);
    far.roll(&[2])
        .logs("The old ones run for another turn")
        .stands("69th", 100.0, 80.0)
        .roll(&[3])
        .stands("69th", 100.0, 90.0);
}

#[test]
fn all_see_that_an_order_is_on_the_road_and_only_its_sender_what_it_says() {
    let mut sketch = at_a_distance(70);
    says(&sketch.turns(1).report, "Orders are still on the road to Ney.");
    says(sketch.view(0).status(), "✉ Ney: `advance 100/150`. From turn 5");
    let spectator = sketch.position().view(Viewer::Spectator);
    for text in [
        sketch.report.clone(),
        sketch.view(1).status(),
        sketch.view(1).unit("ney").unwrap(),
        spectator.status(),
    ] {
        assert!(!text.contains("100/150"), "{text}");
    }
    assert_ne!(sketch.view(0).draw(None, None).unwrap(), spectator.draw(None, None).unwrap());
}

#[test]
fn an_order_that_overtakes_another_brings_its_word_too() {
    let mut sketch = at_a_distance(70);
    sketch.turns(1).edit("chief-south: at 100/75").order("ney: rally all").roll(&[1]);
    says(sketch.view(0).status(), "**Ney**: advance to 100/150; rally all.");
}

#[test]
fn leaving_reserve_takes_a_test_even_beside_the_commander() {
    let mut sketch = at_a_distance(5);
    sketch.order("ney: reserve").turns(1).order("ney: advance 100/150");
    sketch.roll(&[2]).stands("69th", 100.0, 80.0).roll(&[3]).stands("69th", 100.0, 90.0);
}

#[test]
fn a_new_order_changes_only_what_it_names() {
    let mut sketch = at_a_distance(5);
    sketch
        .order("ney: skirmish reinforced, long")
        .turns(1)
        .order("chief-south: follow ney; ney: rally never")
        .turns(1);
    says(
        sketch.view(0).status(),
        "advance to 100/150; skirmish reinforced (2 bases), at long range; rally never",
    );
}

#[test]
fn a_preview_shows_the_draft() {
    let view = Sketch::vimeiro().view(1);
    let draft = view.check(&Draft::default(), "thomieres: attack fane").unwrap();
    assert_ne!(
        view.draw(None, Some(&draft)).unwrap()[0].png,
        view.draw(None, None).unwrap()[0].png
    );
}
