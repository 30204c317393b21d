//! A move as the player reads it, with its gesture in points of the picture.

use serde::Serialize;

use crate::language::model::BodyId;
use crate::present::play::{self, Spot};
use crate::present::render::style::clean;
use crate::present::render::svg::{Painter, Point, Way, way};

/// `player/types.d.ts` says what each field means.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Offer {
    text: String,
    verb: String,
    rest: String,
    piece: Option<BodyId>,
    grip: Option<Vec<Point>>,
    is_direct: bool,
    needs_button: bool,
    dir: Option<u8>,
    key: Option<u8>,
    taps: Vec<Point>,
    carry: Option<[Point; 2]>,
    ways: Vec<(BodyId, Way)>,
    cost: u64,
    reason: Option<String>,
    culprit: Option<Point>,
}

impl Offer {
    pub fn new(painter: &Painter, offer: &play::Offer) -> Self {
        let plan = painter.plan;
        let gesture = &offer.gesture;
        let text = |text: &str| clean(text).into_owned();
        let points = |spots: &[Spot]| spots.iter().flat_map(|&spot| painter.points(spot)).collect();
        let made = offer.outcome.as_ref().ok();
        let refused = offer.outcome.as_ref().err();
        let travels = made.into_iter().flat_map(|made| &made.travels);
        let ways = travels.filter_map(|travel| Some((travel.body?, way(plan, travel))));
        Self {
            text: text(&offer.text),
            verb: text(&offer.phrase.verb),
            rest: text(&offer.phrase.rest),
            piece: offer.piece,
            grip: gesture.grip.as_ref().map(|grip| points(&grip.spots)),
            is_direct: offer.is_direct(),
            needs_button: offer.needs_button(),
            dir: gesture.dir.map(|dir| dir as u8),
            key: offer.key.map(|dir| dir as u8),
            taps: points(&gesture.taps),
            carry: gesture
                .carry
                .map(|carry| [carry.from, carry.to].map(|cell| plan.centre(cell))),
            ways: ways.filter(|(_, way)| way.len() > 1 || way[0].len() > 2).collect(),
            cost: made.map_or(0, |made| made.cost),
            reason: refused.map(|refused| text(&refused.reason)),
            culprit: refused
                .and_then(|refused| refused.culprit)
                .map(|cell| plan.centre(cell)),
        }
    }
}
