//! Ships in a crowd carry numbers, and their labels are set out beneath the chart.

use super::frame::{Frame, PAGE_WIDTH};
use super::scene::Piece;
use super::tag::Tag;
use crate::map::{Align, Canvas, Face, Point, Rect, VELLUM, point};

// In pixels.
const NAME_SIZE: f32 = 28.0;
const BADGE: f32 = 21.0;
const GAP: f32 = 12.0;
const MARGIN: f32 = 44.0;

/// The numbered labels, each with its place from the top of the roster.
pub struct Roster<'a> {
    pub entries: Vec<(Tag<'a>, Rect)>,
}

impl<'a> Roster<'a> {
    /// Each fleet starts a new row.
    pub fn new(pieces: impl IntoIterator<Item = &'a Piece>) -> Self {
        let mut entries: Vec<(Tag, Rect)> = Vec::new();
        let (mut at, mut bottom) = (point(MARGIN, GAP), 0.0);
        for piece in pieces {
            let tag = Tag::new(piece, NAME_SIZE);
            let width = 2.0 * BADGE + 2.0 + tag.width();
            let is_new_fleet =
                entries.last().is_some_and(|(last, _)| last.piece.look.livery != piece.look.livery);
            if is_new_fleet || at.x + width > PAGE_WIDTH - MARGIN {
                at = point(MARGIN, bottom + GAP);
            }
            let rect = Rect::new(at.x + width - tag.width(), at.y, tag.width(), tag.height());
            (at.x, bottom) = (rect.right + 2.0 * GAP, rect.bottom.max(bottom));
            entries.push((tag, rect));
        }
        Self { entries }
    }

    pub fn height(&self) -> f32 {
        self.entries.iter().map(|(_, rect)| rect.bottom + GAP).fold(0.0, f32::max)
    }

    pub fn number_the_ships(&self, canvas: &mut Canvas, frame: Frame) {
        for (number, (tag, _)) in (1..).zip(&self.entries) {
            let pose = frame.pose(tag.piece.pose);
            // A flag flies upward from her mainmast, so the number goes on her lower half.
            let forward = if pose.ahead.y > 0.0 { 0.4 } else { -0.7 };
            let radius = (pose.step() * 0.52).clamp(14.0, 24.0);
            badge(canvas, pose.at(forward, 0.0), radius, number, tag);
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, top: f32) {
        for (number, (tag, rect)) in (1..).zip(&self.entries) {
            let rect = Rect::new(rect.left, top + rect.top, rect.width(), rect.height());
            tag.draw(canvas, rect);
            badge(canvas, point(rect.left - BADGE - 2.0, rect.top + 20.0), BADGE, number, tag);
        }
    }
}

fn badge(canvas: &mut Canvas, centre: Point, radius: f32, number: u32, tag: &Tag) {
    let colour = tag.piece.look.livery.colour;
    canvas.disc(centre, radius, colour);
    canvas.disc(centre, radius - 2.5, VELLUM);
    let size = radius * if number < 10 { 1.55 } else { 1.2 };
    let font = Face::SansBold.sized(size.round(), colour);
    canvas.text(&number.to_string(), centre, Align::Centre, font);
}
