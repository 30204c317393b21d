//! The moves that are asked for by several taps, one after another: those that point at three things
//! or more, and those that tell each of several pieces where to go.

use super::gesture::SeriesTap;
use super::offer::Offer;
use super::roles::TapSpot;

/// What one more tap comes to.
#[derive(Debug, PartialEq, Eq)]
pub enum Continuation {
    /// It asks for the offer with this index, which may be refused.
    Move(usize),
    /// It leaves more to be chosen.
    More,
}

/// Whether the series of an offer begins with these taps.
pub fn begins_with(offer: &Offer, taps: &[TapSpot]) -> bool {
    let series = &offer.gesture.series;
    if series.is_empty() || series.len() < taps.len() {
        return false;
    }
    series.iter().zip(taps).all(|(tap, spot)| tap.spots.contains(spot))
}

/// What these taps come to, unless no series begins with them. The page does the same in `series.js`.
pub fn continuation(offers: &[Offer], taps: &[TapSpot]) -> Option<Continuation> {
    let fitting = || {
        offers
            .iter()
            .enumerate()
            .filter(|(_, offer)| begins_with(offer, taps))
    };
    let mut legal = fitting().filter(|(_, offer)| offer.outcome.is_ok());
    match (legal.next(), legal.next()) {
        (Some((index, only)), None) if only.gesture.series.len() == taps.len() => {
            Some(Continuation::Move(index))
        }
        (Some(_), _) => Some(Continuation::More),
        (None, _) => fitting().next().map(|(index, _)| Continuation::Move(index)),
    }
}

/// The tap that is due after these, in the first legal move that has one.
pub fn next_tap<'o>(offers: &'o [Offer], taps: &[TapSpot]) -> Option<&'o SeriesTap> {
    let mut fitting = offers
        .iter()
        .filter(|offer| offer.outcome.is_ok() && begins_with(offer, taps));
    fitting.find_map(|offer| offer.gesture.series.get(taps.len()))
}
