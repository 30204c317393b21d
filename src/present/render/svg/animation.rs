//! A solution that plays itself, over and over. It needs no script, so it plays as an image too; and
//! a viewer that cannot animate shows the start.

use std::collections::BTreeMap;

use super::art::Sprite;
use super::atlas::Atlas;
use super::canvas::{GREY, text};
use super::panel::{Heading, Panel, scaled};
use super::plan::{CELL, Point};
use super::sprites::Painter;
use super::ways::{Way, way};
use crate::language::model::Route;
use crate::present::scene::{Scene, Stage};

/// In seconds. Long solutions are played faster.
const MOVE: (f64, f64) = (0.2, 0.6);
const WHOLE: f64 = 24.0;
const PAUSE: f64 = 1.6;
/// The share of a move's time in which things glide.
const GLIDE: f64 = 0.7;

/// One drawing of one thing, through all moves. Each list has values after their times.
#[derive(Default)]
struct Actor {
    places: Vec<(f64, Point)>,
    angles: Vec<(f64, i64)>,
    shown: Vec<(f64, bool)>,
}

/// Its depth, its track from the last, its key and its drawing: the order in which to draw.
type Part = (u8, usize, usize, usize);

struct Cast {
    actors: BTreeMap<Part, Actor>,
    /// By track and key, those on stage now.
    present: BTreeMap<(usize, usize), (Part, Sprite)>,
    glide: f64,
}

pub fn animation(stage: &Stage, route: &Route, heading: Heading) -> Panel {
    let painter = &Painter::new(stage);
    let start = Scene::start(stage);
    let mut atlas = Atlas::new(painter, format!("b{}-", heading.number));
    let [(left, _), (width, height)] = painter.bounds();
    let count = route.steps.len();
    let fixed = painter.fixed(&start);
    let each = (WHOLE / count.max(1) as f64).clamp(MOVE.0, MOVE.1);
    let length = 2.0 * PAUSE + each * count as f64;
    let time_of = |index: usize| PAUSE + each * index as f64;
    let mut cast = Cast { actors: BTreeMap::new(), present: BTreeMap::new(), glide: each * GLIDE };
    let with_fixed = |scene: &Scene| {
        let keyed = fixed
            .iter()
            .enumerate()
            .map(|(key, sprite)| Sprite { key, ..sprite.clone() });
        [painter.tracks(scene), vec![keyed.collect()]].concat()
    };
    cast.show(&mut atlas, with_fixed(&start), 0.0, &[]);
    let mut captions = vec![(0.0, "start".to_owned())];
    for (index, (motion, taken)) in stage.play(route).zip(route.moves()).enumerate() {
        let ways = motion
            .travels
            .iter()
            .filter_map(|travel| Some((travel.body?, way(painter.plan, travel))));
        cast.show(
            &mut atlas,
            with_fixed(&Scene::new(stage, &motion.after)),
            time_of(index),
            &ways.collect::<Vec<_>>(),
        );
        captions.push((time_of(index), format!("{} of {count}: {}", index + 1, taken.text)));
    }
    let actors: String = cast
        .actors
        .iter()
        .map(|(part, actor)| actor.draw(&atlas.link(part.3), length))
        .collect();
    let caption = |(index, (time, words)): (usize, &(f64, String))| {
        let shown = [(0.0, index == 0), (*time, true)]
            .into_iter()
            .chain(captions.get(index + 1).map(|next| (next.0, false)));
        appearing(&shown.collect::<Vec<_>>(), length, &text(words, (0, 10), 15, GREY))
    };
    let mut panel = Panel::new(heading, width);
    panel.draw(&scaled(&actors, (-left, 0), 1.0), height);
    panel.draw(&captions.iter().enumerate().map(caption).collect::<String>(), 8);
    panel.explain(&mut atlas);
    panel.finish(&atlas)
}

impl Cast {
    /// Moves on to another scene. The first tracks are the pieces', and `ways` are by track.
    fn show(
        &mut self,
        atlas: &mut Atlas,
        tracks: Vec<Vec<Sprite>>,
        time: f64,
        ways: &[(usize, Way)],
    ) {
        let mut before = std::mem::take(&mut self.present);
        let count = tracks.len();
        for (track, sprite) in tracks
            .into_iter()
            .enumerate()
            .flat_map(|(track, all)| all.into_iter().map(move |sprite| (track, sprite)))
        {
            let Some(drawing) = atlas.number(&sprite.art) else { continue };
            let part = (atlas.depth(drawing), count - track, sprite.key, drawing);
            let was = before.remove(&(track, sprite.key));
            let way = ways.iter().find(|(own, _)| *own == track).map(|(_, way)| way);
            let actor = self.actors.entry(part).or_default();
            actor.go(was.as_ref().map(|(_, was)| was), &sprite, way, (time, self.glide));
            if was.as_ref().is_none_or(|(old, _)| *old != part) {
                actor
                    .shown
                    .extend((actor.shown.is_empty() && time > 0.0).then_some((0.0, false)));
                actor.shown.push((time, true));
                if let Some((old, _)) = was {
                    self.hide(old, time);
                }
            }
            self.present.insert((track, sprite.key), (part, sprite));
        }
        for (part, _) in before.into_values() {
            self.hide(part, time + self.glide / 2.0);
        }
    }

    fn hide(&mut self, part: Part, time: f64) {
        self.actors.entry(part).or_default().shown.push((time, false));
    }
}

impl Actor {
    fn go(
        &mut self,
        was: Option<&Sprite>,
        now: &Sprite,
        way: Option<&Way>,
        (time, glide): (f64, f64),
    ) {
        let was = was.unwrap_or(now);
        change(&mut self.places, time, &timed(was.at, now.at, way, glide));
        let from = self
            .angles
            .last()
            .map_or(was.angle, |&(_, last)| last + (was.angle - last + 179).rem_euclid(360) - 179);
        let to = from + (now.angle - from + 179).rem_euclid(360) - 179;
        change(&mut self.angles, time, &[(0.0, from), (glide, to)]);
    }

    fn draw(&self, link: &str, length: f64) -> String {
        let moving = |kind: &str, values: Vec<(f64, String)>, inner: String| {
            let tween = tween(
                &format!("animateTransform attributeName=\"transform\" type=\"{kind}\""),
                &values,
                length,
            );
            match values[0].1.as_str() {
                "0" | "0 0" if tween.is_empty() => inner,
                first => format!("<g transform=\"{kind}({first})\">{tween}{inner}</g>"),
            }
        };
        let angles = self
            .angles
            .iter()
            .map(|&(time, angle)| (time, angle.to_string()))
            .collect();
        let places = self
            .places
            .iter()
            .map(|&(time, (x, y))| (time, format!("{x} {y}")))
            .collect();
        appearing(
            &self.shown,
            length,
            &moving("translate", places, moving("rotate", angles, format!("<use {link}/>"))),
        ) + "\n"
    }
}

/// Adds steps that begin at `time`, unless they would change nothing.
fn change<T: Copy + PartialEq>(values: &mut Vec<(f64, T)>, time: f64, steps: &[(f64, T)]) {
    let last = values.last().map_or(steps[0].1, |&(_, last)| last);
    values.extend(values.is_empty().then_some((0.0, last)));
    if steps.iter().any(|&(_, value)| value != last) {
        values.push((time, last));
        values.extend(steps.iter().map(|&(after, value)| (time + after, value)));
    }
}

/// The points that a sprite passes, each after its time. It follows its piece's way if that fits.
fn timed(from: Point, to: Point, way: Option<&Way>, glide: f64) -> Vec<(f64, Point)> {
    let distance = |a: Point, b: Point| ((b.0 - a.0) as f64).hypot((b.1 - a.1) as f64);
    let Some(way) = way else { return vec![(0.0, from), (glide, to)] };
    let shift = (from.0 - way[0][0].0, from.1 - way[0][0].1);
    let mut points = Vec::new();
    let mut gone = 0.0;
    for run in way {
        for (index, &(x, y)) in run.iter().enumerate() {
            gone += distance(run[index.saturating_sub(1)], (x, y));
            points.push((gone, (x + shift.0, y + shift.1)));
        }
    }
    match points.last() {
        Some(&(_, end)) if end == to => points
            .into_iter()
            .map(|(far, at)| (glide * far / gone.max(1.0), at))
            .collect(),
        _ => vec![
            (0.0, from),
            (if distance(from, to) < 2.0 * CELL as f64 { glide } else { 0.0 }, to),
        ],
    }
}

fn appearing(shown: &[(f64, bool)], length: f64, inner: &str) -> String {
    let word = |&(time, is_shown): &(f64, bool)| {
        (time, if is_shown { "inline" } else { "none" }.to_owned())
    };
    let values: Vec<_> = shown.iter().map(word).collect();
    match tween("animate attributeName=\"display\" calcMode=\"discrete\"", &values, length) {
        tween if tween.is_empty() => inner.into(),
        tween => format!("<g display=\"{}\">{tween}{inner}</g>", values[0].1),
    }
}

/// Nothing, for a value that never changes.
fn tween(element: &str, values: &[(f64, String)], length: f64) -> String {
    let [(_, first), .., (_, last)] = values else { return String::new() };
    if values.iter().all(|(_, value)| value == first) {
        return String::new();
    }
    let times: String = values
        .iter()
        .map(|(time, _)| format!("{:.5};", time / length))
        .collect();
    let all: String = values.iter().map(|(_, value)| format!("{value};")).collect();
    format!(
        "<{element} dur=\"{length:.2}s\" repeatCount=\"indefinite\" keyTimes=\"{times}1\" values=\"{all}{last}\"/>"
    )
}
