//! A solution that plays itself, over and over. It needs no script, so it plays as an image too; and
//! a viewer that cannot animate shows the start.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::mem;

use super::atlas::{Atlas, Depth};
use super::canvas::{GREY, scaled, text};
use super::geometry::CELL;
use super::keyframes::{Keyframe, Keyframes};
use super::painter::Painter;
use super::panel::{PanelHeading, SvgPanel};
use super::point::{Point, Rectangle};
use super::stamp::Stamp;
use super::ways::{Way, way};
use crate::language::model::Route;
use crate::present::scene::{Scene, Stage, Travel};

/// The moves share about so many seconds, so a long solution is played faster.
const SECONDS_IN_ALL: f64 = 24.0;
/// But a move is never too fast to follow, nor so slow as to bore.
const LEAST_SECONDS_A_MOVE: f64 = 0.2;
const MOST_SECONDS_A_MOVE: f64 = 0.6;
/// The seconds for which the start and the end stand still.
const PAUSE: f64 = 1.6;
/// The share of a move's time in which things glide. The rest sets the moves apart.
const GLIDE: f64 = 0.7;

pub fn animation(stage: &Stage, route: &Route, heading: PanelHeading) -> SvgPanel {
    let painter = &Painter::new(stage);
    let mut atlas = heading.atlas(painter);
    let moves = route.steps.len();
    let seconds_a_move =
        (SECONDS_IN_ALL / moves.max(1) as f64).clamp(LEAST_SECONDS_A_MOVE, MOST_SECONDS_A_MOVE);
    let duration = 2.0 * PAUSE + seconds_a_move * moves as f64;

    let start = Scene::start(stage);
    let mut animator = Animator::new(painter, &start, seconds_a_move * GLIDE);
    animator.show(&mut atlas, &start, &[], 0.0);
    let mut captions = vec![Keyframe { time: 0.0, value: "start".to_owned() }];
    for (index, played) in stage.play(route).enumerate() {
        let time = PAUSE + seconds_a_move * index as f64;
        animator.show(&mut atlas, &Scene::new(stage, &played.after), &played.travels, time);
        let caption = format!("{} of {moves}: {}", index + 1, played.text);
        captions.push(Keyframe { time, value: caption });
    }

    let Rectangle { top_left, size } = painter.bounds();
    let board = scaled(&animator.draw(&atlas, duration), Point::ORIGIN - top_left, 1.0);
    let mut panel = SvgPanel::new(heading, size.width);
    panel.draw(&board, size.height);
    panel.draw(&draw_captions(&captions, duration), 8);
    panel.explain(&mut atlas);
    panel.finish(&atlas)
}

/// Each caption is shown until the time of the next.
fn draw_captions(captions: &[Keyframe<String>], duration: f64) -> String {
    let mut markup = String::new();
    for (index, caption) in captions.iter().enumerate() {
        let mut is_shown = Keyframes::default();
        is_shown.set(0.0, index == 0);
        is_shown.set(caption.time, true);
        if let Some(next) = captions.get(index + 1) {
            is_shown.set(next.time, false);
        }
        markup += &is_shown.display(duration, &text(&caption.value, Point::new(0, 10), 15, GREY));
    }
    markup
}

/// Turns a series of scenes into keyframes. SVG cannot change what an element draws, so a thing has
/// an *actor* for each drawing that it ever has, and shows one of them at a time.
struct Animator {
    /// What never changes. It counts as one more track, after all others.
    fixed: Vec<Stamp>,
    /// These are in the order of drawing.
    actors: BTreeMap<ActorId, Actor>,
    /// The things in the latest scene.
    visible: BTreeMap<ThingId, VisibleThing>,
    /// The seconds for which a thing glides.
    glide: f64,
}

/// What makes the stamps of two scenes one thing. Earlier tracks lie on top, so they sort last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct ThingId {
    track: Reverse<usize>,
    key: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct ActorId {
    depth: Depth,
    thing: ThingId,
    /// Its number in the atlas.
    drawing: usize,
}

struct VisibleThing {
    actor: ActorId,
    stamp: Stamp,
}

/// One drawing of one thing, through all moves.
#[derive(Default)]
struct Actor {
    place: Keyframes<Point>,
    angle: Keyframes<i64>,
    is_shown: Keyframes<bool>,
}

impl Animator {
    fn new(painter: &Painter, start: &Scene, glide: f64) -> Self {
        let mut fixed = painter.fixed(start);
        // Fixed stamps may share a key, but each is a thing of its own.
        for (key, stamp) in fixed.iter_mut().enumerate() {
            stamp.key = key;
        }
        Self { fixed, actors: BTreeMap::new(), visible: BTreeMap::new(), glide }
    }

    /// Moves on to another scene at this time. `travels` say how the pieces get there.
    fn show(&mut self, atlas: &mut Atlas, scene: &Scene, travels: &[Travel], time: f64) {
        let painter = atlas.painter;
        let mut tracks = painter.tracks(scene);
        tracks.push(self.fixed.clone());
        let mut unmatched = mem::take(&mut self.visible);
        for (track, stamps) in tracks.into_iter().enumerate() {
            // The first tracks are those of the pieces.
            let travel = travels.iter().find(|travel| travel.body == Some(track));
            let way = travel.map(|travel| way(painter.geometry, travel));
            for stamp in stamps {
                let Some(drawing) = atlas.number(&stamp.art) else { continue };
                let thing = ThingId { track: Reverse(track), key: stamp.key };
                let id = ActorId { depth: atlas.entries()[drawing].depth, thing, drawing };
                let earlier = unmatched.remove(&thing);

                let actor = self.actors.entry(id).or_default();
                let from = earlier.as_ref().map_or(&stamp, |earlier| &earlier.stamp);
                actor
                    .place
                    .change(time, &journey(from.at, stamp.at, way.as_ref(), self.glide));
                actor.turn(from.angle, stamp.angle, time, self.glide);
                match earlier {
                    Some(earlier) if earlier.actor == id => {}
                    Some(earlier) => {
                        actor.appear(time);
                        self.hide(earlier.actor, time);
                    }
                    None => actor.appear(time),
                }
                self.visible.insert(thing, VisibleThing { actor: id, stamp });
            }
        }
        // What is gone lingers a little, so that whatever took it is seen to arrive.
        for gone in unmatched.into_values() {
            self.hide(gone.actor, time + self.glide / 2.0);
        }
    }

    fn hide(&mut self, id: ActorId, time: f64) {
        self.actors.entry(id).or_default().is_shown.set(time, false);
    }

    fn draw(&self, atlas: &Atlas, duration: f64) -> String {
        let mut markup = String::new();
        for (id, actor) in &self.actors {
            let drawing = format!("<use {}/>", atlas.link(id.drawing));
            let turned = actor.angle.transform("rotate", 0, duration, &drawing);
            let placed = actor.place.transform("translate", Point::ORIGIN, duration, &turned);
            markup += &actor.is_shown.display(duration, &placed);
            markup.push('\n');
        }
        markup
    }
}

impl Actor {
    fn appear(&mut self, time: f64) {
        if self.is_shown.last().is_none() && time > 0.0 {
            self.is_shown.set(0.0, false);
        }
        self.is_shown.set(time, true);
    }

    /// Turns the short way round. So that it can, its angle is not kept within one turn.
    fn turn(&mut self, from: i64, to: i64, time: f64, glide: f64) {
        let from = self.angle.last().map_or(from, |last| equal_angle_near(last, from));
        let to = equal_angle_near(from, to);
        let steps = [Keyframe { time: 0.0, value: from }, Keyframe { time: glide, value: to }];
        self.angle.change(time, &steps);
    }
}

/// Of the angles that differ from `angle` by whole turns, the nearest to `reference`. A half turn
/// goes clockwise.
fn equal_angle_near(reference: i64, angle: i64) -> i64 {
    reference + (angle - reference + 179).rem_euclid(360) - 179
}

/// The points that a stamp passes in one move. It follows its piece's way, if that leads to `to`.
fn journey(from: Point, to: Point, way: Option<&Way>, glide: f64) -> Vec<Keyframe<Point>> {
    let direct = |time| vec![Keyframe { time: 0.0, value: from }, Keyframe { time, value: to }];
    let Some(way) = way else { return direct(glide) };

    // The way is that of the piece's first cell, and this stamp may be another.
    let shift = from - way[0][0];
    let mut passed = Vec::new();
    let mut length = 0.0;
    for run in way {
        for (index, &point) in run.iter().enumerate() {
            if index > 0 {
                length += run[index - 1].distance(point);
            }
            passed.push((length, point + shift));
        }
    }
    if passed.last().is_none_or(|&(_, end)| end != to) {
        // A joined edge has torn the piece apart. A part that lands far off jumps there.
        let is_near = from.distance(to) < 2.0 * CELL as f64;
        return direct(if is_near { glide } else { 0.0 });
    }
    let at_even_speed = |(gone, value)| Keyframe { time: glide * gone / length.max(1.0), value };
    passed.into_iter().map(at_even_speed).collect()
}
