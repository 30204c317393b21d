//! A move as the player reads it, with its gesture in points of the picture.

use serde::Serialize;

use crate::language::model::BodyId;
use crate::present::play::{Offer, TapSpot};
use crate::present::render::style::clean;
use crate::present::render::svg::{BoardGeometry, Painter, Point, Way, way};
use crate::present::scene::Travel;

/// This is the `Offer` of `player/types.d.ts`, which says what each field means.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PageOffer {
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
    series: Vec<PageTap>,
    ways: Vec<(BodyId, Way)>,
    cost: u64,
    reason: Option<String>,
    culprit: Option<Point>,
}

/// This is the `SeriesTap` of `player/types.d.ts`.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
struct PageTap {
    taps: Vec<Point>,
    sends: Option<(BodyId, Point)>,
}

impl PageOffer {
    pub fn new(painter: &Painter, offer: &Offer) -> Self {
        let geometry = painter.geometry;
        let centre = |cell| geometry.centre(cell);
        let points = |spots: &[TapSpot]| -> Vec<Point> {
            spots.iter().flat_map(|&spot| painter.points(spot)).collect()
        };
        let gesture = &offer.gesture;
        let series = gesture.series.iter().map(|tap| PageTap {
            taps: points(&tap.spots),
            sends: tap.sends.map(|(body, from)| (body, centre(from))),
        });
        let made = offer.outcome.as_ref().ok();
        let refused = offer.outcome.as_ref().err();
        Self {
            text: clean(&offer.text).into(),
            verb: clean(&offer.phrase.verb).into(),
            rest: clean(&offer.phrase.rest).into(),
            piece: offer.piece,
            grip: gesture.grip.as_ref().map(|grip| points(&grip.spots)),
            is_direct: offer.is_direct(),
            needs_button: offer.needs_button(),
            dir: gesture.dir.map(|dir| dir as u8),
            key: offer.key.map(|dir| dir as u8),
            taps: points(&gesture.taps),
            carry: gesture.carry.map(|carry| [centre(carry.from), centre(carry.to)]),
            series: series.collect(),
            ways: made.map_or(Vec::new(), |made| winding_ways(geometry, &made.travels)),
            cost: made.map_or(0, |made| made.cost),
            reason: refused.map(|refused| clean(&refused.reason).into()),
            culprit: refused.and_then(|refused| refused.culprit).map(centre),
        }
    }
}

/// The ways of pieces that are more than one straight line. The player needs no help with the rest.
pub fn winding_ways(geometry: BoardGeometry, travels: &[Travel]) -> Vec<(BodyId, Way)> {
    let mut ways = Vec::new();
    for travel in travels {
        let Some(body) = travel.body else { continue };
        let way = way(geometry, travel);
        if way.len() > 1 || way[0].len() > 2 {
            ways.push((body, way));
        }
    }
    ways
}
